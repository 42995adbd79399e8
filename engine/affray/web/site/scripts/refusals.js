/** Something that the person can mend. Its message is fit to show. Uncaught, it becomes a notice. */
export class Refusal extends Error {}

/** A file is not as this tab last saw it. */
export class Changed extends Refusal {}

/** The person stopped a job, or said no to something. Nothing need be said. */
export class Stopped extends Error {}
