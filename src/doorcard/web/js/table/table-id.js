/** The table on the screen. In a tournament it changes without a new page. */
export let tableId = location.pathname.split("/")[2];

/** The new address replaces the old, so that Back never leads to a table that was left. @param {string} id */
export function setTableId(id) {
  tableId = id;
  history.replaceState(null, "", `/t/${id}`);
}
