import type { Backend } from '../backend/backend';
import type { Helpdesk, Language, SpeedUnit, StartUp } from '../bindings';
import { LANGUAGE_NAMES, speak } from '../i18n.svelte';
import { setSpeedUnit } from '../units';

const ZOOMS = [0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2];

/** A text that is kept from one start to the next. */
class Kept {
  private text: string = $state('');
  private readonly key: string;

  constructor(key: string) {
    this.key = key;
    this.text = localStorage.getItem(key) ?? '';
  }

  get value(): string {
    return this.text;
  }

  set value(text: string) {
    this.text = text;
    localStorage.setItem(this.key, text);
  }
}

/** The user's choices, over the administrator's preset. */
export class Settings {
  preset: StartUp | null = $state.raw(null);
  readonly name = new Kept('name');
  readonly location = new Kept('location');
  /** Where the tests that this user asks others for are sent back to. */
  readonly replyName = new Kept('reply-name');
  readonly replyAddress = new Kept('reply-address');
  private readonly chosenLanguage = new Kept('language');
  private readonly chosenUnit = new Kept('speed-unit');
  private readonly chosenZoom = new Kept('zoom');
  private readonly backend: Backend;

  constructor(backend: Backend) {
    this.backend = backend;
  }

  get language(): Language {
    const chosen = LANGUAGE_NAMES.find(([code]) => code === this.chosenLanguage.value);
    return chosen?.[0] ?? this.preset?.language ?? 'en';
  }

  get unit(): SpeedUnit {
    return this.chosenUnit.value === 'bytes' ? 'bytes' : 'bits';
  }

  get zoom(): number {
    return ZOOMS.find((zoom) => zoom === Number(this.chosenZoom.value)) ?? 1;
  }

  get helpdesk(): Helpdesk | null {
    return this.preset?.helpdesk ?? null;
  }

  async load(): Promise<void> {
    // The preset's own trouble is worded in the language that is set when it is read.
    speak(this.language);
    this.preset = await this.backend.startUp();
    await this.change({});
    if (this.zoom !== 1) await this.backend.setZoom(this.zoom);
  }

  async change({ language, unit }: { language?: Language; unit?: SpeedUnit }): Promise<void> {
    if (language) this.chosenLanguage.value = language;
    if (unit) this.chosenUnit.value = unit;
    speak(this.language);
    setSpeedUnit(this.unit);
    await this.backend.applySettings(this.unit);
  }

  /** One step in or out, or back to the usual size. */
  async stepZoom(step: -1 | 0 | 1): Promise<void> {
    const zoom = step === 0 ? 1 : (ZOOMS[ZOOMS.indexOf(this.zoom) + step] ?? this.zoom);
    this.chosenZoom.value = String(zoom);
    await this.backend.setZoom(zoom);
  }
}
