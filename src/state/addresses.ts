import { SvelteMap } from 'svelte/reactivity';
import type { Backend } from '../backend/backend';
import type { AddressFacts } from '../bindings';
import { t } from '../i18n.svelte';

const NOTHING: AddressFacts = {
  shown: '',
  has_secret: false,
  origin: null,
  opens_once: false,
  is_link: false,
};

/** What the backend's parser says of each text that was given as an address. The window guesses none of it. */
export class Addresses {
  private readonly known = new SvelteMap([['', NOTHING]]);
  private readonly asked = new Map<string, Promise<unknown>>([['', Promise.resolve()]]);
  private readonly backend: Backend;

  constructor(backend: Backend) {
    this.backend = backend;
  }

  /** Undefined until the backend has answered. */
  factsOf(text: string): AddressFacts | undefined {
    void this.learn(text);
    return this.known.get(text.trim());
  }

  learn(text: string): Promise<unknown> {
    const key = text.trim();
    const answer =
      this.asked.get(key) ?? this.backend.describeAddress(key).then((facts) => this.known.set(key, facts));
    this.asked.set(key, answer);
    return answer;
  }

  originOf(text: string): string | null {
    return this.factsOf(text)?.origin ?? null;
  }

  /** Without its secrets. */
  nameOf(text: string): string {
    const facts = this.factsOf(text);
    return facts?.has_secret ? facts.shown || t('pasted-request') : facts ? text : '';
  }

  /** As it will be looked up, so that neither a user name nor look-alike letters can disguise it. */
  hostOf(text: string): string {
    return this.originOf(text)?.replace(/^\w+:\/\//, '') ?? this.nameOf(text);
  }
}
