// Parts of an address that the backend has cleaned already.

function parsed(address: string): URL | undefined {
  try {
    return new URL(/^https?:/i.test(address) ? address : `https://${address}`);
  } catch {
    return undefined;
  }
}

export function hostOf(address: string): string {
  return parsed(address)?.host ?? '';
}

/** The host of an address, and any other name as it is. */
export function shortName(name: string): string {
  return (name.includes('://') && hostOf(name)) || name;
}

export function pathOf(address: string): string {
  const path = parsed(address)?.pathname ?? address;
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}
