import type { FailureText, Problem } from '../bindings';
import { t } from '../i18n.svelte';

/** What went wrong, and what was just done. */
export class Messages {
  problem: FailureText | null = $state.raw(null);
  notice: string = $state('');

  clear(): void {
    [this.problem, this.notice] = [null, ''];
  }

  /** Runs a call, and turns its failure into a message. */
  async attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      const problem = error as Partial<Problem>;
      if (problem.code !== 'cancelled')
        this.problem = problem.text ?? { title: t('unexpected'), advice: String(error) };
    }
  }

  /** Says where a file went. False if none was written. */
  async save(work: () => Promise<string | null>): Promise<boolean> {
    const path = await this.attempt(work);
    if (path) this.notice = t('saved-to', { path });
    return Boolean(path);
  }
}
