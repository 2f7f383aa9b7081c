// Every view, by the name that neurons/figures/views.py gives as its `script`.

import { EpochsView } from "./epochs.js";
import { NeuronView } from "./neuron.js";
import { PlaneView } from "./plane.js";
import { ScoresView } from "./scores.js";
import { SumsView } from "./sums.js";
import { ThresholdView } from "./threshold.js";
import { TryView } from "./try.js";
import { WhyView } from "./why.js";

/** @type {Record<string, new (box: HTMLElement, stage: Stage, tools: HTMLElement) => View>} */
export const VIEWS = {
  epochs: EpochsView,
  neuron: NeuronView,
  plane: PlaneView,
  scores: ScoresView,
  sums: SumsView,
  threshold: ThresholdView,
  try: TryView,
  why: WhyView,
};
