// The shapes that pass between the page and `web/api`. They are global, so nothing imports them.

/** The result of each operation, by its name. Each place adds its own in an `api.d.ts` beside it. */
interface Operations {
  "documents.text": string;
  "documents.name": string;
}

type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** One entry of an encounter's `combatants`. */
interface CombatantRow {
  side: string;
  name?: string;
  count?: number;
  [key: string]: unknown;
}

/** In the shape of an encounter file. */
interface Encounter {
  name?: string;
  about?: string;
  combatants: CombatantRow[];
  [key: string]: unknown;
}

/** Texts by the names of their files. */
type Texts = Record<string, string>;

interface JobRequest {
  operation: string;
  arguments: object;
  files: Texts;
  /** In base 64. */
  uploads: Texts;
}

type JobReply = { error: string } | { result: unknown; warnings: string[] };

/** An operation that reports more declares it beside its results, as optional keys. */
interface Progress {
  done: number;
  expected: number;
}

interface RunOptions {
  onProgress: (progress: Progress) => void;
  signal?: AbortSignal;
}

interface AskOptions extends Partial<RunOptions> {
  files?: Texts;
  uploads?: Record<string, Uint8Array>;
  onWarning?: (warning: string) => void;
}

/** What a place's `open` returns. An errand is something to do there, such as a fight to open. */
interface Place<Errand = never> {
  show(errand?: Errand): unknown;
  hide?(): void;
}
