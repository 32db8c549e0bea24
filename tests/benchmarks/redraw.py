"""Print each explorer's weight in the built site, and how long it takes to redraw."""

from playwright.sync_api import sync_playwright

from tests.browser.pages import PAGES, SITE, launch

# Move the slider once in each screen frame. Time the script, the style and the layout.
MEASURE = """async (explorer) => {
  explorer.scrollIntoView({behavior: "instant"});
  const slider = explorer.querySelector("input"), work = [], frames = [];
  let last = await new Promise(requestAnimationFrame);
  for (let i = 1; i <= 60; i++) {
    const start = performance.now();
    slider.value = i % (+slider.max + 1);
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    explorer.getBoundingClientRect();
    work.push(performance.now() - start);
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  const median = frames.sort((a, b) => a - b)[30];
  return [explorer.outerHTML.length / 1000, Math.max(...work), 1000 / median];
}"""

print("| Page | Markup (KB) | Slowest redraw (ms) | Frames a second |")
print("| --- | --: | --: | --: |")
with sync_playwright() as playwright:
    page = launch(playwright).new_page()
    for name in PAGES:
        if b"<ce-explorer" in (SITE / name).read_bytes():
            page.goto((SITE / name).as_uri(), wait_until="networkidle")
            for explorer in page.locator("ce-explorer").all():
                size, slowest, rate = explorer.evaluate(MEASURE)
                print(f"| {name} | {size:.0f} | {slowest:.1f} | {rate:.0f} |")
