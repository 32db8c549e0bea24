// Shows frames that Python computed. It knows nothing about models.
if (!customElements.get("ce-explorer")) {
  customElements.define("ce-explorer", class extends HTMLElement {
    #changing;
    #timer;

    // The children may not be parsed yet, so listen here and look them up later.
    constructor() {
      super();
      this.addEventListener("input", () => { this.#pause(); this.#show(); });
      this.addEventListener("click", (event) => this.#press(event.target.dataset.action));
      this.addEventListener("pointerdown", (event) => this.#grab(event));
      // The page may have its own use for the arrow keys, such as turning to the next.
      this.addEventListener("keydown", (event) => event.stopPropagation());
    }

    disconnectedCallback() { this.#pause(); }

    #slider(name) { return this.querySelector(name ? `input[name="${name}"]` : "input"); }

    #show() {
      this.#changing ??= [...this.querySelectorAll("[data-frames]")].flatMap((element) =>
        Object.entries(JSON.parse(element.dataset.frames)).map(([key, frames]) =>
          ({ element, key, ...frames, sliders: frames.by.map((name) => this.#slider(name)) })));
      for (const { element, key, sliders, values, pieces } of this.#changing) {
        const frame = sliders.reduce((n, slider) => n * (+slider.max + 1) + +slider.value, 0);
        const value = pieces
          ? pieces.filter((_, i) => values[frame][i] === "1").join("")
          : String(values[frame]);
        if (key !== "text") element.setAttribute(key, value);
        else if (element.textContent !== value) element.textContent = value;
      }
    }

    #press(action) {
      if (!action) return;
      const slider = this.#slider();
      const wasPlaying = this.#timer;
      this.#pause();
      if (action === "back") slider.stepDown();
      if (action === "next") slider.stepUp();
      if (action === "play" && !wasPlaying) {
        if (slider.value === slider.max) slider.value = 0;
        this.querySelector("[data-action=play]").textContent = "Pause";
        this.#timer = setInterval(() => {
          slider.stepUp();
          this.#show();
          if (slider.value === slider.max) this.#pause();
        }, Math.min(700, Math.max(80, 20000 / slider.max)));
      }
      this.#show();
    }

    #pause() {
      if (!this.#timer) return;
      this.#timer = clearInterval(this.#timer);
      this.querySelector("[data-action=play]").textContent = "Play";
    }

    // Dragging over a plot picks the frame whose place is nearest the pointer.
    #grab(event) {
      const plot = event.target.closest("[data-drag]");
      if (!plot || event.button) return;
      const { by, values } = JSON.parse(plot.dataset.drag);
      const places = values.map((place) => place.split(" ").map(Number));
      const follow = ({ clientX, clientY }) => {
        const at = new DOMPoint(clientX, clientY).matrixTransform(plot.getScreenCTM().inverse());
        const distances = places.map(([x, y]) => Math.hypot(x - at.x, y - at.y));
        let frame = distances.indexOf(Math.min(...distances));
        for (const slider of by.map((name) => this.#slider(name)).reverse()) {
          slider.value = frame % (+slider.max + 1);
          frame = Math.floor(frame / (+slider.max + 1));
        }
        this.#show();
      };
      plot.setPointerCapture(event.pointerId);
      plot.onpointermove = plot.onpointerup = follow;
      plot.onlostpointercapture = () => { plot.onpointermove = plot.onpointerup = null; };
      // A finger may only be scrolling past, so it has to move sideways or lift first.
      if (event.pointerType !== "touch") follow(event);
    }
  });
}
