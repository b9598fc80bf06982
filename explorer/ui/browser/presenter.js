// Gives a lecture: one scene on the screen, driven by a clicker. Scenes change without waiting for Streamlit.

const CLICKER = { PageDown: "next", ArrowRight: "next", ArrowDown: "next", PageUp: "previous", ArrowLeft: "previous", ArrowUp: "previous" };
const LETTERS = { n: "notes", r: "reset", f: "fullscreen", escape: "leave" };
const KEY_HINTS = { previous: "←", next: "→", notes: "N", reset: "R", fullscreen: "F", leave: "Esc" };

class Presenter {
  constructor(parent, words) {
    this.heading = element("span");
    this.question = element("h1");
    this.answer = element("p", { class: "presenter-answer", "aria-live": "polite" });
    this.speakerNotes = element("aside", { class: "presenter-notes", hidden: true });
    this.buttons = element("nav");
    const floor = element("div", { class: "presenter-floor" });
    const top = element("div", { class: "presenter-top" }, this.heading, this.buttons);
    this.node = element("section", { class: "presenter" }, top, this.question, this.answer, floor, this.speakerNotes);
    parent.append(this.node);
    document.body.classList.add("presenting");
    this.live = new LiveStage(floor, words);
    this.live.wanted = (key) => this.scene.controls?.includes(key) ?? true;
    this.live.onState = (state) => this.heard(state);
    this.listening = new AbortController();
    const options = { capture: true, signal: this.listening.signal };
    addEventListener("keydown", (event) => this.pressed(event), options);
    addEventListener("pointerdown", () => (this.tabbed = false), options);
  }

  get scene() {
    return this.data.scenes[this.at];
  }

  update(data, report) {
    const fresh = JSON.stringify(data.scenes) !== JSON.stringify(this.data?.scenes);
    const moved = data.at !== this.at && data.seen === (this.sent ?? data.seen); // by the browser's Back button
    Object.assign(this, { data, report });
    this.live.stage.restyle();
    if (!fresh && !moved) return;
    const button = ([action, key]) => element("button", { onclick: () => this[action]() }, data.keys[action], element("kbd", {}, key));
    this.buttons.replaceChildren(...Object.entries(KEY_HINTS).map(button));
    this.at = data.at;
    this.go(data.at, false);
  }

  viewOf({ page, settings, reveal }, revealed) {
    const { shelf } = this.data;
    return { page, shelf, source: shelf, settings: withChanges({ ...settings, lang: this.data.settings.lang }, revealed ? reveal : {}) };
  }

  go(at, revealed) {
    if (at !== this.at) this.tell({ scene: at ? String(at + 1) : "" });
    Object.assign(this, { at, revealed, cued: false });
    setText(this.heading, `${at + 1} / ${this.data.scenes.length}   ${this.scene.title}`);
    setText(this.question, this.scene.question);
    setText(this.speakerNotes, this.scene.notes);
    setText(this.answer, "");
    this.node.dataset.scene = "";
    this.live.open(this.viewOf(this.scene, revealed), false);
  }

  heard(state) {
    const staged = stateKey(this.live.view) === stateKey(this.viewOf(this.scene, this.revealed));
    const whole = state.progress == null;
    // The answer holds for the scene as written. After improvising, the picture's own sentence takes over.
    const written = this.scene.answer && staged && whole && !state.error;
    const speaking = this.revealed || state.error || !this.scene.answer;
    setText(this.answer, speaking ? (written ? this.filled(state.facts) : state.caption) : "");
    if (!staged || !whole || this.cued) return;
    this.cued = true;
    this.node.dataset.scene = `${this.at + 1}${this.revealed ? " revealed" : ""}`;
    this.cue(state.playback);
    this.fetchNext();
  }

  // The reveal plays the scene. Where it changes no setting, the question is asked over the first frame.
  cue(playback) {
    if (!playback) return;
    const { transport } = this.live.stage;
    if (!this.revealed) return transport.rest(Object.keys(this.scene.reveal).length || !this.scene.answer ? Infinity : 0);
    transport.rest(Infinity);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) transport.toggle();
  }

  filled(facts) {
    const { answer } = this.scene;
    const unknown = answer.match(/\{\w+\}/g)?.find((name) => !Object.hasOwn(facts, name.slice(1, -1)));
    const details = { number: this.at + 1, name: unknown, names: Object.keys(facts).join(", ") };
    return (unknown ? this.data.keys.unknown : answer).replace(/\{(\w+)\}/g, (_, name) => (unknown ? details : facts)[name]);
  }

  async fetchNext() {
    this.ahead?.abort();
    const { signal } = (this.ahead = new AbortController());
    const following = this.data.scenes[this.at + 1];
    const views = [this.viewOf(this.scene, true), ...(following ? [this.viewOf(following, false)] : [])];
    try {
      for (const view of views.filter((each) => !states.has(stateKey(each)))) {
        for await (const [, state] of fetchStates(view, {}, signal)) remember(stateKey(view), state);
      }
    } catch {
      // The scene asks again when it is called.
    }
  }

  pressed(event) {
    if (event.key === "Tab") this.tabbed = true;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A control reached with Tab keeps its own keys. One that was only touched leaves them to the clicker.
    const typing = event.target.matches?.("[type=text]");
    const inControl = typing || (this.tabbed && event.target.matches?.("input, select, button, [tabindex='0']"));
    let action = CLICKER[event.key] ?? (event.key === " " ? "play" : LETTERS[event.key.toLowerCase()]);
    if (inControl && (event.key.startsWith("Arrow") || (event.key === " " && event.target.type !== "range"))) action = null;
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (typing) event.target.blur();
    this[action]();
  }

  next() {
    if (!this.revealed && (this.scene.answer || Object.keys(this.scene.reveal).length)) this.go(this.at, true);
    else if (this.at + 1 < this.data.scenes.length) this.go(this.at + 1, false);
  }

  previous() {
    if (this.revealed) this.reset();
    else if (this.at) this.go(this.at - 1, true);
  }

  reset() {
    this.go(this.at, false);
  }

  play() {
    this.live.stage.transport.toggle();
  }

  notes() {
    this.speakerNotes.hidden = !this.speakerNotes.hidden;
  }

  fullscreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  }

  leave() {
    this.tell({ lecture: "", scene: "" });
  }

  tell(changes) {
    this.report({ number: (this.sent = Date.now()), changes });
  }

  dispose() {
    this.listening.abort();
    this.ahead?.abort();
    this.live.dispose();
    this.node.remove();
    document.body.classList.remove("presenting");
  }
}
