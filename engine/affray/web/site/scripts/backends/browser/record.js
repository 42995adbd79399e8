// What the export says of itself.

import { site } from "../../site.js";

export const record = /** @type {typeof site & ExportRecord} */ (site);
