/** Such as "Thu 4 Mar", with the year if it is not this one. @param {number} seconds Since 1970. */
export function day(seconds) {
  const date = new Date(seconds * 1000);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString([], { weekday: "short", day: "numeric", month: "short", year });
}

/** An instant in the viewer's own time zone and language. @param {number} seconds Since 1970. */
export function dateAndTime(seconds) {
  return new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
