// The transport: play, pause, step, scrub and speed, and the large counter.

const ICONS = {
  reset: "M5 5h2.5v14H5zM20 5v14L9 12z",
  back: "M16 4.5l1.8 1.8L12 12l5.8 5.7-1.8 1.8L8.4 12z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  forward: "M8 4.5L6.2 6.3 12 12l-5.8 5.7L8 19.5 15.6 12z",
};

class Transport {
  constructor(words, onSeek) {
    Object.assign(this, { words, onSeek, position: Infinity, playing: false });
    const button = (name, onclick) => element("button", { "aria-label": words[name], title: words[name], onclick }, icon(ICONS[name]));
    this.toggler = button("play", () => this.toggle());
    this.toggler.classList.add("primary");
    this.label = element("span");
    this.counter = element("b", { class: "stage-counter" });
    this.scrubber = element("input", { type: "range", min: 0, "aria-label": words.scrub, oninput: () => this.rest(+this.scrubber.value) });
    const speeds = words.speeds.split(" ").map((speed) => element("option", { value: speed, selected: speed === "1" }, `${speed}×`));
    this.speed = element("select", { "aria-label": words.speed, title: words.speed }, ...speeds);
    const buttons = [button("reset", () => this.rest(0)), button("back", () => this.step(-1)), this.toggler, button("forward", () => this.step(1))];
    this.node = element(
      "div", { class: "stage-transport" },
      element("p", {}, this.label, this.counter), this.scrubber, element("div", {}, ...buttons, this.speed),
    );
  }

  get last() {
    return this.playback.counter.length - 1;
  }

  // `position` undefined keeps the place, as when more of a long run arrives. Playback waits for a `growing` one.
  load(playback, position, growing) {
    const atEnd = !this.playback || (this.position >= this.last && !this.paused);
    Object.assign(this, { playback, growing });
    this.node.hidden = !playback;
    if (!playback || position !== undefined) this.setPlaying((this.paused = false));
    if (!playback) return void (this.position = Infinity);
    setText(this.label, playback.label);
    this.scrubber.max = this.last;
    const wanted = position ?? (atEnd && !this.playing ? -1 : this.position);
    this.place(wanted < 0 ? this.last : wanted);
  }

  place(position) {
    this.position = Math.max(0, Math.min(position, this.last));
    const frame = Math.floor(this.position);
    setText(this.counter, this.playback.counter[frame]);
    if (+this.scrubber.value !== frame) this.scrubber.value = frame;
    setAttributes(this.scrubber, { "aria-valuetext": this.playback.counter[frame] });
  }

  setSpeed(speed) {
    this.speed.value = speed;
    if (!this.speed.value) this.speed.value = 1;
  }

  seek(position) {
    this.place(position);
    this.onSeek(this.playback.smooth ? this.position : Math.floor(this.position));
  }

  rest(position) {
    this.paused = this.playing;
    this.setPlaying(false);
    this.seek(position);
  }

  step(by) {
    this.rest(Math.floor(this.position) + by);
  }

  toggle() {
    if (!this.playback) return;
    if (this.playing) return this.step(0);
    if (this.position >= this.last) this.seek(0);
    this.setPlaying(true);
    let before;
    const tick = (now) => {
      const seconds = Math.min(now - (before ?? now), 100) / 1000;
      before = now;
      this.seek(this.position + seconds * this.playback.per_second * this.speed.value);
      if (this.position >= this.last && !this.growing) this.setPlaying(false);
      else this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }

  setPlaying(playing) {
    cancelAnimationFrame(this.request);
    if (playing === this.playing) return;
    this.playing = playing;
    const name = playing ? "pause" : "play";
    setAttributes(this.toggler, { "aria-label": this.words[name], title: this.words[name] });
    this.toggler.replaceChildren(icon(ICONS[name]));
  }
}
