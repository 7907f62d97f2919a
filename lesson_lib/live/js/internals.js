// What the figures use of JupyterLab and ipywidgets beyond their documentation, as in _internals.py.

// JupyterLab swaps the tab's icon whenever the kernel is busy, and the browser fetches it again.
// Twice a frame, that flickers and costs more than the picture. Hide the icon from it meanwhile.
// If lost: fewer frames.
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
// If lost: the picture follows a slider only when its knob is let go.
async function reportWhileDragged(slider) {
  for (const view of await Promise.all(Object.values(slider.views ?? {}))) {
    const knob = view.$slider?.noUiSlider;
    knob?.off("slide.cf");
    knob?.on("slide.cf", (values, handle) => view.handleSliderChanged?.(values, handle));
  }
}

// Notebook 7 takes its shortcuts on the way down to an element, where stopPropagation is too late.
// If lost: there, x in a figure cuts its cell.
function hideFromShortcuts(element, isHidden) {
  element.toggleAttribute("data-lm-suppress-shortcuts", isHidden);
}

// Run All makes the last cell active, which may unfold Going further and leave the page at its foot.
// A lesson's first figure undoes both. The site has no Run All. If lost: the student scrolls back.
function returnFromRunAll(picture, { widget_manager }) {
  const notebook = picture.closest("body:not([data-page]) .jp-Notebook");
  const ids = [...(widget_manager?.context?.model.cells ?? [])].map(({ id }) => id);
  const cellAt = (place) => notebook?.querySelector(`[data-windowed-list-index="${place}"]`);
  const [cell, fold] = [picture.closest(".jp-Cell"), ids.indexOf("going-further")];
  const isFirst = notebook?.querySelector(".cf-picture") === picture && cell.dataset.windowedListIndex < fold;
  const active = notebook?.querySelector(".jp-Cell.jp-mod-active"); // none, if it has never been shown
  if (!isFirst || active?.dataset.windowedListIndex < ids.length - 1) return;
  document.activeElement.blur();
  cell.focus({ preventScroll: true }); // which makes it the active one
  cellAt(fold)?.querySelector(".jp-collapseHeadingButton:not(.jp-mod-collapsed)")?.click();
  cellAt(0)?.scrollIntoView();
}
