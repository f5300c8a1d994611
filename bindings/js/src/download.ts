// Fetching a file.

export async function download(source: string | URL | Response): Promise<ArrayBuffer> {
  const response = source instanceof Response ? source : await fetch(source);
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return response.arrayBuffer();
}
