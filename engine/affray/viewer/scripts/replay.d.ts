// What page.py hands to the scripts. Combatants, sides, workings and steps are named by position.

declare namespace Replay {
  /** A cell's column and row, or a point's x and y. */
  type Area = { label: string; cells: Pair[] };
  type Pair = readonly number[];
  /** Left, top, right and bottom. */
  type Box = readonly number[];
  type Spot = { x: number; y: number; scale: number };
  type Tiling = { corners: Pair[]; row_height: number; odd_row_shift: number };

  type Gauge = { label: string; value: number; maximum: number };
  type Cards = { label: string; shown: string[]; hidden: number };
  type Chips = { label: string; count: number };
  type Combatant = { id: string; name: string; label: string; side: number };

  type State = {
    at?: Pair;
    out?: "" | "fled" | "fallen";
    facing?: Pair | null;
    seat?: { note: string; mark: string } | null;
    gauges?: Gauge[];
    tags?: string[];
    effects?: string[];
    cards?: Cards[];
    chips?: Chips[];
    links?: number[];
  };
  /** For each thing, the steps at which it changes and the values that it takes. */
  type Tracks<T> = { [Name in keyof T]: [number[], Exclude<T[Name], undefined>[]] };

  type Term = { effect: string; label: string; rule: string; suppressed?: boolean; rolls?: number[] };
  type Working = { name: string; total: number; terms: Term[] };
  type WhatIf = { seq: number; value: string; command: string };

  interface Step {
    text: string;
    rule: string;
    kind?: "line" | "round" | "ending" | "exit" | "roll" | "declaration";
    minor?: boolean;
    who?: number;
    target?: number;
    verdict?: string;
    figures?: string;
    sums?: number[];
    because?: number[];
    untied?: boolean;
    during?: number;
    change?: string;
    dice?: string;
    faces?: number[];
    total?: number;
    cards?: string[];
    given?: boolean;
    whatif?: WhatIf;
  }

  type Chance = { round: number; wins: number[]; figures: string[] };

  interface Fight {
    sides: { name: string; series: number }[];
    combatants: Combatant[];
    walls: number[][];
    unit: string;
    steps: Step[];
    workings: Working[];
    rules: Record<string, { name: string; plugin: string; source?: "printed" | "companion" | "assumed"; doc?: string }>;
    film: {
      combatants: Tracks<State>[];
      table: Tracks<{ cards?: Cards[]; notes?: string[]; areas?: Area[] }>;
      tiling: Tiling;
    };
    chances: { fights: number; points: Chance[]; turn: number | null };
  }
}
