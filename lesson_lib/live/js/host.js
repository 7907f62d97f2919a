// What a figure needs from the page round it: the browser, the front end and ipywidgets' sliders.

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

// JupyterLab swaps the tab's icon whenever the kernel is busy, and the browser fetches it again.
// Twice a frame, that flickers and costs more than the picture. Hide the icon from it meanwhile.
let heldIcon, iconTimer;
function holdIcon() {
  heldIcon ??= document.querySelector('link[rel="icon"].idle.favicon');
  heldIcon?.classList.remove("favicon");
  clearTimeout(iconTimer);
  iconTimer = setTimeout(() => {
    heldIcon?.classList.add("favicon");
    heldIcon = null;
  }, 500);
}

// Python has turned continuous_update off (see _sliders.py). "slide" is fired by a hand alone.
async function reportWhileDragged(slider) {
  for (const view of await Promise.all(Object.values(slider.views ?? {}))) {
    const knob = view.$slider?.noUiSlider;
    knob?.off("slide.cf");
    knob?.on("slide.cf", (values, handle) => view.handleSliderChanged(values, handle));
  }
}
