// How long a study has yet to run.

const SECONDS_BEFORE_A_FORECAST = 3;

/**
 * A sentence, or nothing while it is too soon to say.
 * @param {number} seconds So far.
 * @param {number} share Of the work that is done.
 */
export function forecast(seconds, share) {
  if (seconds < SECONDS_BEFORE_A_FORECAST || !share) return "";
  const left = (seconds * (1 - share)) / share;
  return left < 90
    ? `About ${5 * Math.ceil(left / 5) || 5} seconds to go.`
    : `About ${Math.round(left / 60)} minutes to go.`;
}
