import type { Backend } from '../backend/backend';

/** The sites that the user has signed in to. The backend holds the sessions, in memory, and names only the sites. */
export class SignIns {
  sites: string[] = $state.raw([]);
  private readonly backend: Backend;

  constructor(backend: Backend) {
    this.backend = backend;
  }

  async load(): Promise<void> {
    this.sites = await this.backend.listSignIns();
  }

  async forget(): Promise<void> {
    await this.backend.forgetSignIns();
    await this.load();
  }
}
