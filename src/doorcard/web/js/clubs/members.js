// Who is in the club and who asks to be, and what the owner can do about each.

/** @import { Club, JoinRequest, Member } from "../protocol.d.ts" */
import { dateAndTime } from "../dates.js";
import { button, confirmFirst, h, openDialog, section } from "../dom.js";
import { askFor, change, menu, textBox } from "./parts.js";

const CARDS_STAY = "Nobody gets to see anyone else's cards, hands or study.";

/** @param {Club} club */
export function requestList(club) {
  const rows = club.requests.map((request) => requestRow(request, club));
  return h("ul", { class: "club-people asking" }, ...rows);
}

/**
 * @param {JoinRequest} request
 * @param {Club} club
 */
function requestRow({ id, name, at }, { members, you }) {
  const answer = (/** @type {object} */ body) => change(`/requests/${id}`, body);
  const known = members.filter(
    (member) => you.role === "owner" || (member.role === "member" && !member.is_removed),
  );
  const namesake = members.find((member) => member.name.toLowerCase() === name.toLowerCase());
  const askWho = () => {
    const choices = known.map(memberChoice);
    const control = menu([["", "A new member"], ...choices], namesake?.id);
    const note = `Check with them first: a member on a new browser takes over that member's results and role. ${CARDS_STAY}`;
    askFor(`Let ${name} in`, { label: "They are", control, note }, "Let in", (member) =>
      answer({ admit: true, member: member || null }),
    );
  };
  const controls = [
    namesake
      ? button("Let in…", askWho, "gold")
      : button("Let in", () => answer({ admit: true }), "gold"),
    !namesake && known.length > 0 && button("Already a member…", askWho),
    button("Decline", () => answer({ admit: false })),
  ];
  const about = namesake ? "A member has this name" : dateAndTime(at);
  const who = h("span", {}, h("b", {}, h("bdi", {}, name)), h("small", {}, about));
  const group = { class: "buttons", role: "group", "aria-label": name };
  return h("li", {}, who, h("div", group, ...controls));
}

/** @param {Member} member @returns {[string, string]} */
function memberChoice({ id, name, role, is_removed }) {
  const mark = is_removed ? "removed" : role !== "member" && role;
  return [id, mark ? `${name} (${mark})` : name];
}

/**
 * @param {Club} club
 * @param {(member: { member: string, name: string }) => void} showResults
 */
export function membersSection(club, showResults) {
  const { you } = club;
  const isOwner = you.role === "owner";
  /** @param {Member} member */
  const row = (member) => {
    const { id, name, role, is_removed } = member;
    const marks = [id === you.id && "you", role !== "member" && role, is_removed && "removed"];
    const results = { type: "button", class: "plain", "data-key": id };
    const manage = button("Manage", () => openMember(member, club));
    manage.dataset.key = manage.ariaLabel = `Manage ${name}`;
    return h(
      "li",
      { class: is_removed && "removed" },
      h(
        "button",
        { ...results, onclick: () => showResults({ member: id, name }) },
        h("bdi", {}, name),
        " ",
        h("small", {}, marks.filter(Boolean).join(", ")),
      ),
      isOwner && manage,
    );
  };
  const listed = club.members
    .filter((member) => isOwner || !member.is_removed)
    .toSorted((a, b) => +a.is_removed - +b.is_removed);
  const rename = () =>
    askFor(
      "Rename the club",
      { label: "Club name", control: textBox(club.name, 40) },
      "Save",
      (name) => change("/name", { name }),
    );
  const deleteClub = () => {
    const note =
      "Its members, seasons and leaderboards go for good, its games end, and nobody can open " +
      "them again. Everyone keeps their own hands.";
    const asked = { label: "Type the club's name", control: textBox("", 40), note };
    askFor("Delete the club", asked, "Delete for good", (name) => change("/delete", { name }));
  };
  const ownersButtons = [button("Rename the club", rename), button("Delete the club", deleteClub)];
  const leave = () =>
    confirmFirst(
      "Leave the club?",
      "You will see nothing of it until the owner lets you in again. Your own hands stay yours.",
      "Leave",
      () => change(`/members/${you.id}/remove`),
    );
  return section(
    "Members",
    h("ul", { class: "club-people" }, ...listed.map(row)),
    ...(isOwner ? ownersButtons : [button("Leave the club", leave)]),
  );
}

/**
 * @param {Member} member
 * @param {Club} club
 */
function openMember({ id, name, role, is_removed }, { members }) {
  /** @type {(what: string, body?: object) => Promise<void>} */
  const act = (what, body) => change(`/members/${id}/${what}`, body);
  const others = members.filter((other) => other.id !== id);
  const rename = () =>
    askFor(`Rename ${name}`, { label: "Name", control: textBox(name, 20) }, "Save", (typed) =>
      act("name", { name: typed }),
    );
  const merge = () => {
    const control = menu([["", "Choose a member"], ...others.map(memberChoice)]);
    control.required = true;
    const note = `The two become one member, with the name that you choose here, and their results add up. This cannot be undone. ${CARDS_STAY}`;
    askFor(`Merge ${name}`, { label: "Is the same person as", control, note }, "Merge", (into) =>
      act("merge", { into }),
    );
  };
  const handOver = () =>
    confirmFirst(`Make ${name} the owner?`, "You become a co-host.", "Make owner", () =>
      act("role", { role: "owner" }),
    );
  const remove = () =>
    confirmFirst(
      `Remove ${name}?`,
      "They are shut out at once, and come off the leaderboard. If you let them in again, their results come back.",
      "Remove",
      () => act("remove"),
    );
  const roles = [
    role === "co-host"
      ? button("No longer a co-host", () => act("role", { role: "member" }))
      : button("Make co-host", () => act("role", { role: "co-host" })),
    h("p", { class: "small" }, "A co-host opens tables and tournaments, and lets people in."),
    button("Make owner", handOver),
    button("Remove from the club", remove, "red"),
  ];
  openDialog(
    name,
    button("Rename", rename),
    others.length > 0 && button("Merge with another member", merge),
    ...(role === "owner" || is_removed ? [] : roles),
  );
}
