import type { GroupText, Shown } from '../bindings';
import type { Session } from './session.svelte';

/** Who else has it. It stays behind a report that one of its rows opened. */
export class Group {
  text: GroupText | null = $state.raw(null);
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  show(text: GroupText | null, report: Shown | null = null): void {
    this.session.show(report);
    this.text = text;
  }

  async ofKept(ids: string[]): Promise<void> {
    const { backend, job } = this.session;
    const text = await job.run({ kind: 'reading', fraction: 0 }, () => backend.groupKept(ids));
    if (text) this.show(text);
  }

  async open(report: number): Promise<void> {
    const { backend, job } = this.session;
    const shown = await job.run({ kind: 'reading', fraction: 0 }, async () => {
      const read = await backend.openMember(report);
      // History's copy may have a note, or pictures.
      return read.id ? backend.openKept(read.id) : read;
    });
    if (shown) this.show(this.text, shown);
  }

  async reword(): Promise<void> {
    const { backend, messages } = this.session;
    if (this.text) this.text = (await messages.attempt(() => backend.rewordGroup())) ?? this.text;
  }
}
