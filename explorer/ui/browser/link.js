// Keeps a stage in step with Python: fetches states, keeps those along each slider, and reports releases.

const MOST_STATES = 1200;
const states = new Map(); // these outlive a stage, so going back to a page costs nothing
const knownParts = new Map();

const withChanges = (settings, changes) => Object.fromEntries(Object.entries({ ...settings, ...changes }).filter(([, value]) => value !== ""));
const stateKey = ({ page, source, settings: { speed, ...shown } }, light) => JSON.stringify([page, source, !!light, Object.entries(shown).sort()]);

function remember(key, state) {
  if (!state.lasting || state.progress != null) return;
  if (states.size >= MOST_STATES) states.clear();
  states.set(key, state);
}

// Yields [index, state] as the lines of Python's answer arrive.
async function* fetchStates({ page, shelf, settings }, options, signal) {
  const body = JSON.stringify({ page, shelf, settings, ...options });
  const response = await fetch("/stage/states", { method: "POST", headers: { "content-type": "application/json" }, body, signal });
  if (!response.ok) throw new Error(`status ${response.status}`);
  if (knownParts.size > 20 * MOST_STATES) knownParts.clear();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const parts = new Map();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      for (const [id, part] of Object.entries(message.parts)) {
        if (!knownParts.has(id)) knownParts.set(id, part);
        parts.set(id, knownParts.get(id));
      }
      yield [message.index, unpack(message, parts)];
    }
  }
}

class LiveStage {
  constructor(parent, words) {
    Object.assign(this, { parent, sent: 0, unconfirmed: {}, onState() {}, wanted: () => true });
    this.speak(words);
    this.listening = new AbortController();
    const options = { capture: true, signal: this.listening.signal };
    addEventListener("linkchange", ({ detail }) => this.foresee(detail), options);
    addEventListener("click", ({ target }) => this.clicked(target), options);
    addEventListener("popstate", () => this.withdraw(), options);
  }

  speak(words) {
    this.stage?.dispose();
    this.words = words;
    this.stage = new Stage(this.parent, words, (changes, released) => this.change(changes, released));
    // What is used next must find the link up to date. Another page is told once it has opened.
    this.stage.node.addEventListener("focusout", ({ relatedTarget }) => this.reporting && !this.leadsAway(relatedTarget) && this.tell(0));
    this.stage.transport.speed.onchange = ({ target: { value } }) => this.note({ speed: value === "1" ? "" : value }, true);
  }

  // From Streamlit, on every rerun. Changes that Python has not yet seen stay on top of what it sends.
  update(data, report) {
    this.report = report;
    this.stage.restyle();
    if (data.seen === this.sent && !this.reporting && !this.holding) this.unconfirmed = {};
    const restarted = data.shelf !== this.view?.shelf; // and so the server may have missed them
    if ((restarted || this.reporting) && Object.keys(this.unconfirmed).length) this.tell();
    this.turnTo(data);
  }

  destination(node) {
    return node && destinationOf(node, this.view?.destinations ?? {});
  }

  leadsAway(node) {
    const to = this.destination(node);
    return to && to.page !== this.view.page;
  }

  clicked(target) {
    if (this.leadsAway(target)) clearTimeout(this.reporting); // a report names the page being left, and would return to it
    const to = this.destination(target);
    if (to) this.foresee(withChanges(this.view.settings, to.changes), to.page);
  }

  // A click, or a widget's change in the address bar, is known well before Streamlit has redrawn and calls `update`.
  foresee(link, page = this.view?.page) {
    if (!this.report || Object.keys(this.unconfirmed).length) return;
    const { settings, source } = this.view;
    const sameTable = link.table === settings.table;
    if (!sameTable && link.table?.includes(":")) return; // only Python knows what is in a file
    this.turnTo({ ...this.view, page, source: sameTable ? source : null, settings: { lang: settings.lang, ...link } });
  }

  turnTo(data) {
    const words = data.words[data.settings.lang];
    if (words.play !== this.words.play) this.speak(words);
    const view = { ...data, settings: withChanges(data.settings, this.unconfirmed) };
    const [before, after] = [this.view, view].map((each) => each && [each.page, each.source, each.settings.tab, each.settings.table, each.settings.lang].join());
    if (!this.view || stateKey(view) !== stateKey(this.view)) this.open(view, before !== after);
    else this.take(view);
  }

  // view: { page, source, shelf, settings }. `arriving` starts playback afresh.
  open(view, arriving) {
    this.arriving = arriving;
    this.take(view);
    this.refresh();
  }

  take(view) {
    this.view = view;
    this.stage.transport.setSpeed(view.settings.speed);
  }

  change(changes, released) {
    if (!Object.keys(changes).length && !this.holding) return;
    this.holding = !released;
    this.note(changes, released);
    this.open(this.view, false);
  }

  note(changes, released) {
    Object.assign(this.unconfirmed, changes);
    this.view = { ...this.view, settings: withChanges(this.view.settings, changes) };
    if (released && this.report) this.tell();
  }

  // A little later, so that Streamlit's rerun does not hold up the picture.
  tell(delay = 300) {
    clearTimeout(this.reporting);
    this.reporting = setTimeout(() => {
      this.reporting = null;
      this.report({ number: (this.sent = Date.now()), changes: this.unconfirmed });
    }, delay);
  }

  // Back and Forward leave behind what the link has not been told yet.
  withdraw() {
    clearTimeout(this.reporting);
    Object.assign(this, { reporting: null, unconfirmed: {} });
  }

  refresh() {
    const whole = states.get(stateKey(this.view));
    const ready = whole ?? states.get(stateKey(this.view, true));
    const settled = whole || (ready && this.holding);
    if (!this.holding) this.stopAhead();
    // In a drag, one request is in flight: the newest value goes as soon as it has answered.
    if (!settled && this.holding && this.flight && !this.flight.answered) return;
    this.flight?.abort();
    this.flight = null;
    if (ready && (settled || !this.arriving)) this.show(ready, true);
    if (settled) this.settle(ready);
    else this.fetch(this.view, this.holding);
  }

  show(state, changed) {
    const controls = state.controls.filter(({ control }) => this.wanted(control.key));
    this.stage.show({ ...state, controls }, this.arriving, changed, this.holding);
    this.arriving &&= !state.pictures.length && state.progress != null; // there is nothing to play yet
    this.onState(state);
  }

  async fetch(view, light) {
    const flight = (this.flight = new AbortController());
    this.stage.node.dataset.state = "working";
    this.stage.wait(true);
    try {
      let last;
      for await (const [, state] of fetchStates(view, { light, arriving: this.arriving }, flight.signal)) {
        if (flight.signal.aborted) return;
        remember(stateKey(view, light), (last = state));
        this.show(state, !flight.answered);
        flight.answered = true;
        if (stateKey(view) !== stateKey(this.view)) return this.refresh();
      }
      if (!flight.signal.aborted) this.settle(last);
    } catch (error) {
      if (flight.signal.aborted) return;
      console.warn(error);
      flight.answered = true;
      this.stage.transport.growing = false;
      this.stage.show({ notes: [this.words.offline], progress: true });
      setTimeout(() => flight.signal.aborted || this.refresh(), 1500);
    }
  }

  settle(state) {
    this.stage.node.dataset.state = this.holding ? "working" : "ready";
    if (this.holding) return;
    this.ahead = new AbortController();
    const { signal } = this.ahead;
    // Playback comes first: it needs every frame, and nobody is dragging yet.
    const start = () => {
      if (signal.aborted) return;
      if (this.stage.transport.playing && !this.stage.controls.node.matches(":hover, :focus-within")) return setTimeout(start, 100);
      this.fetchAhead(state, signal).catch(() => {}); // a drag asks again for whatever is missing
    };
    setTimeout(start, 150);
  }

  // Each slider's states with the others held, nearest first.
  async fetchAhead({ controls }, signal) {
    const { view } = this;
    const sliders = controls.filter(({ control }) => control.kind === "slider" && this.wanted(control.key));
    await Promise.all(
      sliders.map(async ({ control: { key, values, also }, at }) => {
        const held = { ...view, settings: withChanges(view.settings, also) };
        const keyAt = (value) => stateKey({ ...view, settings: withChanges(held.settings, { [key]: value }) }, true);
        const nearest = [...values.keys()].sort((a, b) => Math.abs(a - at) - Math.abs(b - at)).map((i) => values[i]);
        const missing = nearest.filter((value) => !states.has(keyAt(value)));
        if (!missing.length) return;
        for await (const [index, state] of fetchStates(held, { ahead: { key, values: missing } }, signal)) remember(keyAt(missing[index]), state);
      }),
    );
    if (!signal.aborted) this.stage.node.dataset.ahead = "ready";
  }

  stopAhead() {
    this.ahead?.abort();
    delete this.stage.node.dataset.ahead;
  }

  dispose() {
    this.listening.abort();
    clearTimeout(this.reporting);
    this.flight?.abort();
    this.stopAhead();
    this.stage.dispose();
  }
}
