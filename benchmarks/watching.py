"""Times a response inside the page: from the user's last input to the end of the frame that shows it."""

from time import sleep

# `shows` marks the moment. Our stage calls it as it takes a state with pictures; a baseline, as its last
# chart gets the wanted title.
STOPWATCH = """
for (const kind of ["pointerup", "keydown", "input"])
    addEventListener(kind, (event) => { window.acted = event.timeStamp; window.took = null; }, true);
window.shows = () => {
    const from = window.acted;
    window.acted = null;
    if (from) requestAnimationFrame(() => setTimeout(() => { window.took = performance.now() - from; }));
};
Object.defineProperty(window, "explorer", { configurable: true, set(value) {
    Object.defineProperty(window, "explorer", { value });
    const { show } = value.Stage.prototype;
    value.Stage.prototype.show = function (state, ...more) {
        if (state.pictures) shows(); // first, or the next chart's drawing would be timed too
        show.call(this, state, ...more);
    };
} });
new MutationObserver(() => {
    const titles = [...document.querySelectorAll(".gtitle")];
    if (titles.filter((title) => title.textContent === window.wanted).length === 4) shows();
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


def watched(user):
    user.page.add_init_script(STOPWATCH)
    return user


def response(user, act):
    """In seconds."""
    user.page.evaluate("window.took = null")
    act()
    sleep(0.3)  # asking the page would take a processor from it
    return user.page.wait_for_function("window.took", polling=100).json_value() / 1000
