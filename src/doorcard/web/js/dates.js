/** An instant in the viewer's own time zone and language. @param {number} seconds Since 1970. */
export function dateAndTime(seconds) {
  return new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
