import type { Secrets, TestOptions, TestRequest } from '../bindings';

const USUAL: TestOptions = {
  large_file: true,
  capture: 'if_possible',
  family: null,
  max_megabytes: null,
  max_seconds: null,
};

/** What the user has filled in. */
export class Form {
  addresses: [string, string] = $state(['', '']);
  options: TestOptions = $state({ ...USUAL });
  ticket: string = $state('');
  proxy: string = $state('');
  headers: string = $state('');

  get request(): TestRequest {
    return {
      addresses: this.addresses.map((address) => address.trim()).filter(Boolean),
      options: $state.snapshot(this.options),
      ticket: this.ticket.trim() || null,
    };
  }

  get secrets(): Secrets {
    return { proxy: this.proxy, headers: this.headers.split('\n') };
  }

  /** Headers that were typed for one site must not follow someone else's request to another. */
  fill(request: TestRequest): void {
    this.addresses = [request.addresses[0] ?? '', request.addresses[1] ?? ''];
    this.options = { ...request.options };
    this.ticket = request.ticket ?? '';
    this.headers = '';
  }
}
