// Builds the editor. Python plans every fade; this page only asks for plans and shows them.

import { find } from "../player/dom.js";
import { autoplay, transport } from "../player/transport.js";
import { ask } from "./api.js";
import { setUpCycles } from "./cycles.js";
import { setUpEasing } from "./easing.js";
import { Editor } from "./editor.js";
import { setUpExports } from "./exports.js";
import { setUpFields } from "./fields.js";
import { showFigures } from "./figures.js";
import { Inspector } from "./inspector.js";
import { setUpMethods } from "./methods.js";
import { Palette } from "./palette.js";
import { Planner } from "./planner.js";
import { setUpSaving } from "./saving.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";

const editor = new Editor(await ask("project"));
const stage = new Stage(editor, new Palette(editor));
const clock = transport((frame) => {
  stage.show(frame);
  timeline.showPlayhead(frame);
});
const timeline = new Timeline(editor, clock);
let shown = null;

function showPlan() {
  const { plan } = editor;
  if (plan === shown) return;
  const longest = plan.fades.reduce((a, b) => (b.duration > a.duration ? b : a));
  stage.load(plan);
  showFigures(plan);
  clock.load({ duration: longest.duration, hz: plan.hz, seamless: longest.seamless });
  if (!shown) autoplay(clock, plan.flashes);
  shown = plan;
}

// A refusal is shown beside its control. It is repeated here if that can't be seen.
function showTrouble() {
  const { refusal, plan } = editor;
  const beside = refusal?.key && find(".refused > .why")?.checkVisibility();
  const playing = plan ? " The last good fade is playing." : "";
  const text = refusal ? `${beside ? "That can't be planned." : refusal.message}${playing}` : "";
  if (find("#trouble").textContent !== text) find("#trouble").textContent = text;
}

new Inspector(editor);
for (const setUp of [setUpMethods, setUpEasing, setUpCycles, setUpExports, setUpSaving, setUpFields]) setUp(editor);
editor.subscribe(showPlan);
editor.subscribe(showTrouble);
new Planner(editor);

find("#waiting").remove();
find("main").hidden = false;
editor.update();
