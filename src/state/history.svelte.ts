import type { Backend } from '../backend/backend';
import type { Entry } from '../bindings';
import { language } from '../i18n.svelte';
import type { Messages } from './messages.svelte';

export interface Ticked {
  id: string;
  side: number;
}

function textOf(entry: Entry): string {
  const { created, headline, ticket, note, ran_by, sides } = entry;
  const date = created && new Date(created).toLocaleString(language(), { dateStyle: 'full' });
  const ofSides = sides.flatMap(({ name, address, title }) => [name, address, title]);
  return [date, created, headline, ticket, note, ran_by?.name, ran_by?.location, ...ofSides]
    .join(' ')
    .toLowerCase();
}

/** The kept tests, newest first. */
export class History {
  entries: Entry[] | null = $state.raw(null);
  search: string = $state('');
  /** The sides chosen for a comparison; null unless the user is choosing. */
  ticked: Ticked[] | null = $state.raw(null);

  /** What Undo can bring back, the latest last. */
  deleted: Entry[] = $state.raw([]);

  private readonly searchable = $derived(
    (this.entries ?? []).map((entry) => ({ entry, text: textOf(entry) })),
  );
  readonly found: Entry[] = $derived.by(() => {
    const words = this.search.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length === 0) return this.entries ?? [];
    return this.searchable
      .filter(({ text }) => words.every((word) => text.includes(word)))
      .map(({ entry }) => entry);
  });

  private readonly backend: Backend;
  private readonly messages: Messages;
  private loads = 0;

  constructor(backend: Backend, messages: Messages) {
    this.backend = backend;
    this.messages = messages;
  }

  async load(): Promise<void> {
    const load = ++this.loads;
    const entries = await this.messages.attempt(() => this.backend.listHistory());
    if (entries && load === this.loads) this.entries = entries;
  }

  has(id: string | null): boolean {
    return this.entries?.some((entry) => entry.id === id) ?? false;
  }

  isTicked({ id, side }: Ticked): boolean {
    return this.ticked?.some((one) => one.id === id && one.side === side) ?? false;
  }

  toggle(pick: Ticked): void {
    const others = (this.ticked ?? []).filter(({ id, side }) => id !== pick.id || side !== pick.side);
    this.ticked = this.isTicked(pick) ? others : [...others, pick];
  }

  /** False if it is still there. */
  async remove(entry: Entry): Promise<boolean> {
    const isGone = await this.messages.attempt(() => this.backend.deleteKept(entry.id).then(() => true));
    if (isGone) this.deleted = [...this.deleted, entry];
    this.ticked &&= this.ticked.filter((pick) => pick.id !== entry.id);
    await this.load();
    return isGone ?? false;
  }

  /** False if it is still gone. */
  async restore(id: string): Promise<boolean> {
    const isBack = await this.messages.attempt(() => this.backend.restoreKept(id).then(() => true));
    if (isBack) this.deleted = this.deleted.filter((entry) => entry.id !== id);
    await this.load();
    return isBack ?? false;
  }
}
