// Deadlines as the reader would say them.

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

/**
 * How far off a time is. It rounds towards now, so that it never promises more time than there is.
 * @param {Date} time
 * @param {Date} now
 * @returns {string}
 */
export function fromNow(time, now) {
  const gap = time.getTime() - now.getTime();
  const [unit, length] = UNITS.find(([, length]) => Math.abs(gap) >= 2 * length) ?? ["second", 1000];
  return new Intl.RelativeTimeFormat("en").format(Math.trunc(gap / length), unit);
}

/**
 * @param {Date} time
 * @param {Date} now
 * @returns {string}
 */
export function inOwnTime(time, now) {
  const local = time.toLocaleString(undefined, {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
  return `${local} (${fromNow(time, now)})`;
}

/**
 * How many milliseconds to wait before asking whether the turn has run: few just after it is due.
 * @param {Date | null} due
 * @param {Date} now
 * @returns {number}
 */
export function untilNextLook(due, now) {
  const gap = due ? Math.abs(due.getTime() - now.getTime()) : Infinity;
  return Math.min(Math.max(gap, 1000), 60_000);
}
