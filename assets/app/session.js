// Clears this page once the sign-in that it was drawn for is over, in whichever tab that happens.
const ASK_EVERY_MS = 3000;
const [BEGUN, ENDED] = ["marginote-signed-in", "marginote-signed-out"];
const OFFLINE = "We can’t reach the server. You will be signed out as soon as the connection is back.";

function blank(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  line.style = "margin: 3rem 1rem; font: 1.1rem system-ui, sans-serif; text-align: center";
  document.body.replaceChildren(line);
}

function watch(tag) {
  let leaving = false;

  // It is noted in the browser first, so that signing out during a network cut still counts.
  async function signOut() {
    leaving = true;
    blank("Signing out…");
    const saves = [];
    dispatchEvent(new CustomEvent("marginote-leaving", { detail: saves }));
    await Promise.all(saves);
    const form = { method: "POST", body: new URLSearchParams({ tag }) };
    const response = await fetch("/door/out", form).catch(() => null);
    if (response?.ok) return location.replace("/");
    blank(OFFLINE);
    setTimeout(signOut, ASK_EVERY_MS);
  }

  async function check() {
    if (leaving) return;
    if (localStorage.getItem(ENDED) === tag) return signOut();
    const live = await fetch("/door/who").then((response) => response.json()).catch(() => ({ tag }));
    if (live.tag === tag || leaving) return;
    leaving = true;
    blank("You are signed out.");
    location.reload();
  }

  document.addEventListener("submit", (event) => {
    if (event.target.getAttribute("action") !== "/door/out") return;
    localStorage.setItem(ENDED, tag);
    event.preventDefault();
    check();
  });
  addEventListener("storage", ({ key }) => [BEGUN, ENDED].includes(key) && check());
  for (const name of ["focus", "pageshow", "online"]) addEventListener(name, check);
  document.addEventListener("visibilitychange", check);
  setInterval(check, ASK_EVERY_MS);
  check();
}

export default function ({ data: { tag } }) {
  if (window.marginoteWatched) return;
  window.marginoteWatched = true;
  if (tag) watch(tag);
  localStorage.setItem(BEGUN, tag);
}
