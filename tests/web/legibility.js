// Lists the text under an element that is too small, cut off, broken inside a word, or on top of
// other text or of a card.
(root) => {
  const SMALLEST = 11;
  const faults = [];
  const inks = [];
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".unseen, option") &&
    getComputedStyle(element).clipPath === "none";

  const isCutOff = (element, box) => {
    let scrolls = false;
    const isOutside = (frame) =>
      box.left < frame.left - 1 ||
      box.right > frame.right + 1 ||
      (!scrolls && (box.top < frame.top - 1 || box.bottom > frame.bottom + 1));
    for (let parent = element; parent; parent = parent.parentElement) {
      const { overflowY, display } = getComputedStyle(parent);
      scrolls ||= overflowY === "auto";
      const encloses = overflowY !== "visible" || parent.matches("button, .plate, .controls > *");
      if (encloses && display !== "contents" && isOutside(parent.getBoundingClientRect()))
        return true;
    }
    return isOutside({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  };

  // What has been scrolled out of view covers nothing.
  const isScrolledAway = (element, box) => {
    const frame = element.closest(".scroll, .stage")?.getBoundingClientRect();
    return frame && (box.top < frame.top || box.bottom > frame.bottom);
  };

  const check = (element, text, box, size) => {
    if (size < SMALLEST) faults.push(`${size}px: ${text}`);
    if (isCutOff(element, box)) faults.push(`cut off: ${text}`);
    if (!isScrolledAway(element, box)) inks.push({ text, box });
  };

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!isShown(node.parentElement)) continue;
    const size = Number.parseFloat(getComputedStyle(node.parentElement).fontSize);
    for (const { 0: word, index } of node.data.matchAll(/\b(?:\w\w?-){2,}\w\b|[^\s/-]+/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const lines = [...range.getClientRects()].filter((line) => line.width);
      // Only a name with no space in it may be too long for any line.
      if (lines.length > 1 && word.length < 15) faults.push(`broken: ${word}`);
      for (const { x, y, width, height } of lines) {
        const letters = new DOMRect(x, y + (height - size * 0.8) / 2, width, size * 0.8);
        check(node.parentElement, word, letters, size);
      }
    }
  }
  for (const card of root.querySelectorAll(".card:not([data-card=''])")) {
    const size = Number.parseFloat(getComputedStyle(card, "::before").fontSize);
    if (isShown(card)) check(card, card.ariaLabel, card.getBoundingClientRect(), size);
  }
  inks.forEach((a, at) => {
    for (const b of inks.slice(at + 1)) {
      const across = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
      const down = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
      if (across > 1 && down > 1) faults.push(`overlap: ${a.text} and ${b.text}`);
    }
  });
  return faults;
};
