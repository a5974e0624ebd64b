// Runs a command beside a portal on port 80 of loopback that sends every visitor to a sign-in form.
import { spawn } from 'node:child_process';
import { createServer } from 'node:http';

const FORM = `<!doctype html><title>Sign in</title><h1>Sign in</h1><form method="post">
<input name="user"><input name="password" type="password"><button>Sign in</button></form>`;
const [program, ...rest] = process.argv.slice(2);

createServer(({ headers, url }, response) => {
  if (headers.host === 'login.test') response.writeHead(200, { 'content-type': 'text/html' }).end(FORM);
  else response.writeHead(302, { location: `http://login.test/sign-in?next=${url}` }).end();
}).listen(80, '127.0.0.1', () => spawn(program, rest, { stdio: 'inherit' }).on('exit', process.exit));
