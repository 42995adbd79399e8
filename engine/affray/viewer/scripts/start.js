// Opening the page: by itself at the place in its address, or in a frame where its parent says.

import { byId } from "../../web/site/scripts/dom.js";
import { keepTheAddress } from "./address.js";
import { withoutMotion } from "./elements.js";
import { talkToTheParent } from "./frame.js";
import { player } from "./player.js";
import "./controls.js";

withoutMotion(() => {
  player.arrange();
  if (parent === window) keepTheAddress();
  else talkToTheParent();
});
new ResizeObserver(() => player.resize()).observe(byId("field"));
