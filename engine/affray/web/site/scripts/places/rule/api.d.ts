// What `web/api/authoring.py` answers.

interface Operations {
  "authoring.rulesets": string[];
  "authoring.starts": Record<string, RuleStarter[]>;
  "authoring.parts": Record<string, PatchablePart[]>;
  "authoring.part": PartDetails;
  "authoring.insert": string;
  "authoring.load": { spec: string; problem: RuleProblem | null; fits: string[] };
  "authoring.check": RuleCheck;
  "authoring.locate": RuleProblem;
  "authoring.sighting": { fight: number | null; searched: number };
  "authoring.respell": string[];
}

/** The house rule that is in the editor. */
interface EditedRule {
  name: string;
  text: string;
  ruleset: string;
  mayRun: boolean;
}

interface RuleProblem {
  message: string;
  lines: number[];
  kind?: string;
  is_fault: boolean;
}

interface RuleCheck {
  ok: boolean;
  fights: number;
  problems: RuleProblem[];
  printout: { text: string; is_cut: boolean } | null;
}

interface RuleStarter {
  title: string;
  about: string;
  name: string;
  text: string;
  ruleset: string | null;
}

interface PatchablePart {
  id: string;
  name: string;
  kind: string;
  doc: string;
}

/** A call on `fight` has only its `usage`. */
interface PartDetails {
  usage?: string;
  source?: string;
  subject?: string;
  fields?: Record<string, string>;
  combatant?: Record<string, string>;
  result?: string;
  tags?: string[];
  example?: string;
  code?: string;
}
