import type {
  AddressFacts,
  Details,
  EarlyAnswer,
  Entry,
  Example,
  ExportChoice,
  Form,
  GroupText,
  Helpdesk,
  MenuItem,
  NamedSites,
  Offered,
  OfferedCertificate,
  Opened,
  PageMode,
  Pick,
  Preview,
  Progress,
  Reply,
  RequestLink,
  Sample,
  Secrets,
  SentBack,
  Shown,
  SpeedUnit,
  StartUp,
  TestRequest,
  Upload,
} from '../bindings';

export type OnProgress = (progress: Progress) => void;
/** The saved file's path, or null if the user backed out. */
export type Saved = Promise<string | null>;

/** What every kind of test is given. */
export interface Order {
  request: TestRequest;
  secrets: Secrets;
  locate: boolean;
  details: Details;
}

/** All that the window asks of the outside. Calls reject with a `Problem`. */
export interface Backend {
  startUp(): Promise<StartUp>;
  /** Rewords the native menu, and sets the unit of every later text. */
  applySettings(unit: SpeedUnit): Promise<void>;
  setZoom(factor: number): Promise<void>;
  onMenu(handle: (item: MenuItem) => void): Promise<void>;
  saveLog(): Saved;

  /** Never rejects. */
  describeAddress(text: string): Promise<AddressFacts>;
  /** With `pages` null, a page is only downloaded. A cancel after the first answer keeps that. */
  runTest(
    order: Order,
    pages: PageMode | null,
    onProgress: OnProgress,
    onAnswer: (answer: EarlyAnswer) => void,
  ): Promise<Shown>;
  /** Without `replace`, it is refused where it would or may write over a file. */
  upload(order: Order, upload: Upload, replace: boolean, onProgress: OnProgress): Promise<Shown>;
  /** Ends when it is cancelled, with the whole watch unless no run had finished. It rejects if it is kept out. */
  watch(
    order: Order,
    everySeconds: number,
    pages: PageMode | null,
    onSample: (sample: Sample) => void,
    onProgress: OnProgress,
  ): Promise<Shown | null>;
  /** The sites whose sign-in serves every test until the app closes. */
  listSignIns(): Promise<string[]>;
  forgetSignIns(): Promise<void>;
  /** Answers a page's test that waits for the user. */
  reply(reply: Reply): Promise<void>;
  cancel(): Promise<void>;
  /** `request` holds that side's address alone. */
  experiment(side: number, request: TestRequest, secrets: Secrets, onProgress: OnProgress): Promise<Shown>;
  namedSites(): Promise<NamedSites>;
  nameSites(sites: string[]): Promise<NamedSites>;
  checkConnection(proxy: string, details: Details, onProgress: OnProgress): Promise<Shown>;
  /** Those in the system's store. */
  listCertificates(): Promise<OfferedCertificate[]>;
  chooseCertificate(): Promise<OfferedCertificate | null>;

  chooseFiles(): Promise<void>;
  /** Called for what was chosen, dropped or double-clicked, at start-up and later. */
  onOpened(handle: (opened: Opened[]) => void): Promise<void>;
  readLink(text: string): Promise<RequestLink>;
  compose(picks: Pick[], isBeforeAndAfter: boolean, onProgress: OnProgress): Promise<Shown>;
  listConnections(file: number, onProgress: OnProgress): Promise<Offered>;
  showExample(example: Example): Promise<Shown>;

  groupKept(ids: string[]): Promise<GroupText>;
  rewordGroup(): Promise<GroupText>;
  /** A row's report. */
  openMember(report: number): Promise<Shown>;
  exportGroup(form: Form, redact: boolean): Saved;

  listHistory(): Promise<Entry[]>;
  openKept(id: string): Promise<Shown>;
  deleteKept(id: string): Promise<void>;
  /** Undoes a deletion, until the app closes. */
  restoreKept(id: string): Promise<void>;
  annotate(ticket: string, note: string, details: Details): Promise<Shown>;
  reword(): Promise<Shown>;
  swapPage(): Promise<Shown>;
  /** Puts the pictures of the screen into the report's entry in the history, or takes them out. */
  keepPictures(keeps: boolean): Promise<Shown>;

  previewExport(choice: ExportChoice): Promise<Preview>;
  export(choice: ExportChoice): Saved;
  savePicture(png: Blob): Saved;
  makeLink(link: RequestLink): Promise<string>;
  saveRequest(link: RequestLink): Saved;
  /** Saves the report, and opens a mail with its summary. */
  sendBack(choice: ExportChoice, helpdesk: Helpdesk): Promise<SentBack>;
  /** Shows that file in the file manager. */
  showSent(): Promise<void>;
}
