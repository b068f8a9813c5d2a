/** @import { Stakes } from "../protocol.d.ts" */
import { chips } from "../words.js";

const ORDINAL = new Intl.PluralRules("en-US", { type: "ordinal" });
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 9 });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} place */
export function ordinal(place) {
  return `${place}${ENDINGS[ORDINAL.select(place)]}`;
}

/**
 * @param {number} count
 * @param {string} things In the plural.
 */
export function counted(count, things) {
  return `${chips(count)} ${count === 1 ? things.replace(/ies$/, "y").replace(/s$/, "") : things}`;
}

/** @param {number} minutes */
export function duration(minutes) {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  if (!hours) return counted(rest, "minutes");
  return rest ? `${hours} h ${rest} min` : counted(hours, "hours");
}

/** As a clock shows it, such as 4:05 or 1:04:05. @param {number} seconds */
export function clockFace(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  if (!parts[0]) parts.shift();
  return parts.map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}

/** @param {Stakes} stakes */
export function limits({ small_bet, big_bet }) {
  return `${chips(small_bet)}/${chips(big_bet)}`;
}

/** As in 1.2K/2.4K, where room is short. Nothing is rounded. @param {Stakes} stakes */
export function shortLimits({ small_bet, big_bet }) {
  const short = (/** @type {number} */ bet) => (bet % 100 ? chips(bet) : COMPACT.format(bet));
  return `${short(small_bet)}/${short(big_bet)}`;
}

/** @param {Stakes} stakes */
export function stakesInWords(stakes) {
  return `${limits(stakes)}, ante ${chips(stakes.ante)}, bring-in ${chips(stakes.bring_in)}`;
}
