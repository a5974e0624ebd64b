// How an address is shown. What it means is decided by the backend.
import { t } from '../i18n.svelte';

/** "Copy as cURL" and its kin, which hold cookies. */
export function isPasted(address: string): boolean {
  return /^\s*(curl(\.exe)?\s|fetch\(|await\s|\$session\s|Invoke-WebRequest\s|iwr\s)/i.test(address);
}

export function holdsSecret(address: string): boolean {
  return isPasted(address) || /^(\w+:\/\/)?[^/]*@/.test(address);
}

/** The host as it will be looked up, so that neither a user name nor look-alike letters can disguise it. */
export function hostOf(address: string): string {
  const text = address.trim();
  if (isPasted(text)) return '';
  try {
    return new URL(/^https?:/i.test(text) ? text : `https://${text}`).host;
  } catch {
    return '';
  }
}

/** Without the cookies of a pasted command, or a password. */
export function nameOf(address: string): string {
  return /\s|\("/.test(address) ? t('pasted-request') : address.replace(/^((?:\w+:\/\/)?)[^/]*@/, '$1');
}
