// Calls to the server. Paths are relative, so the page works under a proxy's prefix.

const tokenKey = "niyet-token";

// Failure is a refusal by the server, or with status 0 no reply at all.
export class Failure extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const hasToken = () => sessionStorage.getItem(tokenKey) !== null;
export const keepToken = (token) => sessionStorage.setItem(tokenKey, token);
export const forgetToken = () => sessionStorage.removeItem(tokenKey);

// call posts body as JSON, or gets path if there is no body.
export async function call(path, body, signal) {
  const request = { signal, cache: "no-store", headers: { Accept: "application/json" } };
  if (body) {
    request.method = "POST";
    request.headers["Content-Type"] = "application/json";
    request.body = JSON.stringify(body);
  }
  if (hasToken()) {
    // A header takes one character for each byte.
    const bytes = new TextEncoder().encode(sessionStorage.getItem(tokenKey));
    request.headers.Authorization = "Bearer " + String.fromCharCode(...bytes);
  }
  let response, content;
  try {
    response = await fetch(path, request);
    content = await response.text();
  } catch {
    throw new Failure(0, "The server did not answer. Check that niyet serve is still running.");
  }
  if (response.ok) return JSON.parse(content, keepLongIntegers);

  // A proxy's error page is no problem report, and only its status is of use.
  const problem = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(content) : {};
  const heading = `${problem.title ?? "The request failed"} (${response.status})`;
  throw new Failure(response.status, problem.detail ? `${heading}: ${problem.detail}` : heading);
}

// A graph's integers have 64 bits, and a JavaScript number would round them to 53.
function keepLongIntegers(key, value, context) {
  return Number.isInteger(value) && !Number.isSafeInteger(value) && context ? JSON.rawJSON(context.source) : value;
}
