// The Share button. Python packs the game, and only the page knows the site's address.

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function playerAddress(language, fragment) {
  const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const address = new URL("share/play.html", new URL(baseUrl, location.href));
  return Object.assign(address, { search: `lang=${language}`, hash: fragment }).href;
}

function showLink(panel, href, words) {
  const box = add(panel, "input", { value: href, readOnly: true, ariaLabel: words.link });
  const copy = add(panel, "button", { textContent: words.copy });
  add(panel, "a", { textContent: words.open, href, target: "_blank", rel: "noopener" });
  add(panel, "p", { textContent: words.holds });
  box.onfocus = () => box.select();
  copy.onclick = () => {
    box.select();
    // navigator.clipboard is missing on a site with plain http.
    if (document.execCommand("copy")) copy.textContent = words.copied;
  };
}

function render({ model, el }) {
  const { words, language } = model.get("settings");
  el.classList.add("cf-share");
  const button = add(el, "button", { textContent: words.share });
  const panel = add(el, "div", { role: "status" });
  button.onclick = () => {
    panel.replaceChildren();
    add(panel, "p", { textContent: words.wait });
    model.send({});
  };
  const show = ({ fragment, problem }) => {
    panel.replaceChildren();
    if (fragment) showLink(panel, playerAddress(language, fragment), words);
    else add(panel, "p", { textContent: problem, className: "cf-problem" });
    el.scrollIntoView({ block: "nearest" });
  };
  model.get("layout").on("msg:custom", show);
  return () => model.get("layout").off("msg:custom", show);
}

export default { render };
