// What a host can change about a night that has been played.

/** @import { NightHeading } from "../protocol.d.ts" */
import { checkbox } from "../dom.js";
import { chipValueFields } from "../settings/chip-value.js";
import { change, formDialog } from "./parts.js";

/** @param {NightHeading} night */
export function editNight({ id, kind, first_hand, terms }) {
  const money = chipValueFields(terms);
  let isCounted = terms.is_counted;
  const parts = [
    ...(kind === "table" ? money.fields : []),
    checkbox("Counts for the leaderboard", isCounted, (checked) => (isCounted = checked)),
  ];
  formDialog(kind === "table" ? "Edit the night" : "Edit the tournament", parts, "Save", () =>
    change(`/nights/${id}/${first_hand}`, { ...money.read(), is_counted: isCounted }),
  );
}
