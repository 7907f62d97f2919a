// What a figure needs from the page round it: the browser and the front end.

// anywidget cannot show a view without AbortSignal.any, so the notice must stand on its own.
function browserWillDo(notice) {
  if (globalThis.DecompressionStream && AbortSignal.any) return true;
  if (!document.querySelector(".cf-too-old")) {
    const banner = add(document.body, "div", "cf-too-old", { role: "alert" });
    banner.append(notice);
    Object.assign(add(banner, "button"), { textContent: "×", onclick: () => (banner.hidden = true) });
  }
  return false;
}

function add(parent, tag, className = "", attributes = {}) {
  const element = Object.assign(document.createElement(tag), { className });
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

// The two outputs before a figure's own: its still picture, and that picture's words. Front ends
// wrap outputs differently, so climb until the neighbour holds the words and not the picture.
function stillBefore(element) {
  for (let row = element; row; row = row.parentElement) {
    const words = row.previousElementSibling;
    if (words?.querySelector(".cf-still") && !words.querySelector("img")) {
      return [words.previousElementSibling, words].filter(Boolean);
    }
  }
  return [];
}
