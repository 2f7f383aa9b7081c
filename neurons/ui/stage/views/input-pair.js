// Two menus that choose two of the inputs.

import { button, element, menu, setOptions } from "../dom.js";

/**
 * @param {HTMLElement} parent
 * @param {Stage} stage
 * @param {(pair: number[]) => void} [onChange]
 */
export function inputPair(parent, stage, onChange) {
  /** @param {number} changed */
  const differ = (changed) => {
    const [moved, other] = [menus[changed], menus[1 - changed]];
    if (moved.value === other.value) other.selectedIndex = (moved.selectedIndex + 1) % moved.length;
    onChange?.(pair());
  };
  const menus = ["First input", "Second input"].map((name, index) =>
    menu(name, () => differ(index)),
  );
  const pair = () => menus.map(({ value }) => Number(value));
  const retrain = button("Retrain on these two", () => stage.host.request("two-inputs", pair()));
  const box = parent.appendChild(element("div", { class: "pair" }, ...menus, retrain));
  return {
    pair,
    /** @param {number[] | null} chosen */
    show(chosen) {
      box.hidden = !chosen || !stage.offers("views");
      retrain.hidden = !stage.offers("two-inputs");
      if (!chosen || stage.host.waiting("slice")) return;
      const options = stage.rows.names.map(
        (name, j) => /** @type {[number, string]} */ ([j, name]),
      );
      menus.forEach((node, index) => {
        setOptions(node, options, Math.min(chosen[index], options.length - 1));
      });
    },
  };
}
