// The tabs of the settings.

import { byId } from "./dom.js";

export function connectTabs(): void {
  const tabs = [...document.querySelectorAll<HTMLButtonElement>("#tabs button")];
  const choose = (chosen: HTMLButtonElement) => {
    for (const tab of tabs) {
      tab.ariaPressed = String(tab === chosen);
      byId(`${tab.value}-panel`, HTMLElement).hidden = tab !== chosen;
    }
  };
  for (const tab of tabs) tab.onclick = () => choose(tab);
  choose(tabs[0]);
}
