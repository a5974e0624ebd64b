import type { SpeedUnit } from '../bindings';

let current: SpeedUnit = $state('bits');

export function speedUnit(): SpeedUnit {
  return current;
}

export function setSpeedUnit(unit: SpeedUnit): void {
  current = unit;
}
