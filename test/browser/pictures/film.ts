import { type Image, loadImage } from "@napi-rs/canvas";
import type { Locator, Page } from "playwright-core";

/** A message as it looked at one moment. */
export interface Moment {
  html: string;
  text: string;
}

/** Keeps every look of a message, since a screenshot is too slow to catch half a second of light. */
export async function film(message: Locator, play: () => Promise<unknown>): Promise<Moment[]> {
  const moments = await message.evaluateHandle((article) => {
    const kept: Moment[] = [];
    const changes = { subtree: true, childList: true, characterData: true, attributes: true };
    new MutationObserver(() => {
      const { outerHTML: html, textContent: text } = article;
      if (html !== kept.at(-1)?.html && !article.hasAttribute("data-pending"))
        kept.push({ html, text });
    }).observe(article, changes);
    // A change of no consequence, so that the first look is kept too.
    article.setAttribute("tabindex", "-1");
    return kept;
  });
  await play();
  return moments.jsonValue();
}

/** Shows the moment alone in the channel, in a list that the page's own script no longer draws. */
export async function photograph(page: Page, { html }: Moment, selector: string): Promise<Image> {
  await page.evaluate(async (message) => {
    const scroller = document.querySelector<HTMLElement>("#scroller");
    scroller.innerHTML = `<div style="margin-top: auto">${message}</div>`;
    await Promise.all([...scroller.querySelectorAll("img")].map((image) => image.decode()));
    scroller.scrollTop = scroller.scrollHeight;
  }, html);
  return loadImage(await page.locator(selector).screenshot({ animations: "disabled" }));
}
