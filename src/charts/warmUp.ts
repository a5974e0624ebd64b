import { Chart } from 'chart.js';
import { size } from '../units';
import { coloursOf, datasetsOf, optionsOf, type Scene } from './drawing';
import type { Point } from './plots';

/** Draws a chart that nobody sees. The first is slow, and would otherwise fall into the start of a test. */
export function warmUp(): void {
  const points = Array.from({ length: 400 }, (_, at): Point => [at, at % 2]);
  const marks = (['area', 'dashed'] as const).map((style) => ({ style, label: '', points }));
  const colours = coloursOf(document.body);
  const scene: Scene = {
    plot: { marks, top: 1, format: size },
    top: 1,
    range: [0, 400],
    highlight: null,
    colours,
  };
  const chart = new Chart(document.createElement('canvas'), {
    type: 'line',
    data: { datasets: datasetsOf(scene) },
    options: { ...optionsOf(scene, 1), responsive: false },
  });
  chart.destroy();
}
