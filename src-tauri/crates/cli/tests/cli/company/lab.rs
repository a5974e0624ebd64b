//! A company on loopback: a KDC, squid, Apache and nginx, and a user's computer. None of it runs as root.

use crate::servers::listen;
use burstscope_model::{Report, Side};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

pub const FILE_SIZE: usize = 600_000;
pub const PASSWORD: &str = "hush-hush";
const NOBODY: u32 = 65_534;
const HOSTS: [&str; 3] = ["site.corp.test", "other.corp.test", "proxy.corp.test"];

pub struct Lab {
    folder: tempfile::TempDir,
    is_root: bool,
    servers: Vec<Child>,
    kdc: u16,
}

/// Its ports.
pub struct Apache {
    pub plain: u16,
    /// With HTTP/2.
    pub secure: u16,
    /// Closes a connection that is idle for a second.
    pub impatient: u16,
    /// Closes after each response.
    pub closing: u16,
    /// Offers bare NTLM, and not Negotiate.
    pub ntlm_proxy: u16,
}

/// Below the range from which the kernel hands ports out, so that no other socket takes it before its server does.
fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next = || 10_000 + ((std::process::id() % 200 * 100 + TAKEN.fetch_add(1, Relaxed)) % 20_000) as u16;
    std::iter::repeat_with(next).find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap()
}

impl Lab {
    /// With an authority, a certificate for every host, and the file to download.
    pub fn new() -> Lab {
        let folder = tempfile::Builder::new().prefix("company").tempdir().unwrap();
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        if is_root {
            chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let lab = Lab { folder, is_root, servers: Vec::new(), kdc: free_port() };
        // The checkout may be closed to the lab's user.
        let (built, ours) = (env!("CARGO_BIN_EXE_burstscope"), lab.path("burstscope"));
        std::fs::hard_link(built, &ours).or_else(|_| std::fs::copy(built, &ours).map(drop)).unwrap();
        lab.write("file", &"x".repeat(FILE_SIZE));
        lab.certificate("ca", "");
        lab.certificate(
            "server",
            "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:*.corp.test,IP:127.0.0.1",
        );
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// `@` stands for the lab's folder at the start of a path.
    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text.replace("@/", &self.path("").display().to_string())).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap_or_default()).into_owned()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env_clear().env("PATH", "/usr/sbin:/usr/bin:/sbin:/bin");
        for (variable, name) in [
            ("HOME", ""),
            ("KRB5_CONFIG", "krb5.conf"),
            ("KRB5_KDC_PROFILE", "krb5.conf"),
            ("KRB5CCNAME", "tickets"),
            ("KRB5RCACHEDIR", ""),
        ] {
            command.env(variable, self.path(name));
        }
        if self.is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    pub fn script(&self, script: &str) {
        let output = self.command("sh").args(["-ec", script]).output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    }

    /// Self-signed as `openssl req` makes it, unless `more` names an issuer.
    pub fn certificate(&self, name: &str, more: &str) {
        self.script(&format!(
            "set -f; openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name} \
             -keyout {name}.key -out {name}.pem {more}"
        ));
    }

    fn serve(&mut self, mut command: Command, port: u16) {
        let log = std::fs::File::options().append(true).create(true).open(self.path("servers.log")).unwrap();
        let server = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log).spawn();
        self.servers
            .push(server.unwrap_or_else(|error| panic!("{command:?}: {error}; scripts/test installs it")));
        for _ in 0..3000 {
            if TcpStream::connect(("127.0.0.1", port)).is_ok() {
                return;
            }
            let ended = self.servers.last_mut().unwrap().try_wait().unwrap();
            assert_eq!(ended, None, "{}", self.read("servers.log"));
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("{command:?} does not listen: {}", self.read("servers.log"));
    }

    fn use_kdc_at(&self, port: u16) {
        let kdc = self.kdc;
        self.write(
            "krb5.conf",
            &format!(
                "[libdefaults]\ndefault_realm = CORP.TEST\ndns_lookup_kdc = false\ndns_canonicalize_hostname = false\n\
                 rdns = false\nudp_preference_limit = 1\n\
                 [realms]\nCORP.TEST = {{\nkdc = 127.0.0.1:{port}\ndatabase_name = @/principals\n\
                 key_stash_file = @/stash\nkdc_listen = 127.0.0.1:{kdc}\nkdc_tcp_listen = 127.0.0.1:{kdc}\n}}\n"
            ),
        );
    }

    /// The user is ann, who has not logged in yet.
    pub fn start_kdc(&mut self) {
        self.use_kdc_at(self.kdc);
        let services = HOSTS
            .map(|host| format!("addprinc -randkey HTTP/{host}\nktadd -k services.keytab HTTP/{host}\n"));
        self.write("accounts", &format!("addprinc -pw {PASSWORD} ann\n{}", services.concat()));
        self.script("kdb5_util create -s -P master; kadmin.local <accounts");
        let mut command = self.command("krb5kdc");
        command.arg("-n");
        self.serve(command, self.kdc);
    }

    pub fn log_in(&self) {
        self.script(&format!("echo {PASSWORD} | kinit ann"));
    }

    pub fn delay_kdc(&self, delay: Duration) {
        let kdc = self.kdc;
        self.use_kdc_at(listen(move |mut client| {
            std::thread::sleep(delay);
            let mut server = TcpStream::connect(("127.0.0.1", kdc)).unwrap();
            let (mut from_client, mut to_server) = (client.try_clone().unwrap(), server.try_clone().unwrap());
            std::thread::spawn(move || std::io::copy(&mut from_client, &mut to_server));
            let _ = std::io::copy(&mut server, &mut client);
        }));
    }

    /// Each folder wants the login that it is named for.
    pub fn start_apache(&mut self) -> Apache {
        let [plain, secure, impatient, closing, ntlm_proxy] = [(); 5].map(|()| free_port());
        let modules = "mpm_event authn_core authn_file authz_core authz_user auth_gssapi auth_digest alias ssl http2 dav dav_fs \
            headers proxy proxy_http proxy_connect";
        let load = |name| format!("LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so\n");
        let modules: String = modules.split(' ').map(load).collect();
        self.write("ntlm-accounts", &format!("CORP:ann:{PASSWORD}\n"));
        self.write(
            "apache.conf",
            &format!(
                r#"{modules}
                ServerName site.corp.test
                ServerRoot @/
                DefaultRuntimeDir @/
                PidFile @/apache.pid
                ErrorLog @/apache.log
                CustomLog @/requests.log "%>s %u %{{Host}}i %r %{{Authorization}}i"
                Listen 127.0.0.1:{plain}
                Listen 127.0.0.1:{secure}
                Listen 127.0.0.1:{impatient}
                Listen 127.0.0.1:{closing}
                Listen 127.0.0.1:{ntlm_proxy}
                KeepAliveTimeout 60
                DocumentRoot @/
                DavLockDB @/locks
                AliasMatch ^/[a-z0-9-]+/([a-z]+)$ @/$1
                <VirtualHost 127.0.0.1:{secure}>
                    SSLEngine on
                    SSLCertificateFile @/server.pem
                    SSLCertificateKeyFile @/server.key
                    Protocols h2 http/1.1
                </VirtualHost>
                <VirtualHost 127.0.0.1:{impatient}>
                    KeepAliveTimeout 1
                </VirtualHost>
                <VirtualHost 127.0.0.1:{closing}>
                    KeepAlive off
                </VirtualHost>
                <VirtualHost 127.0.0.1:{ntlm_proxy}>
                    ProxyRequests on
                    AllowCONNECT {secure}
                    <Proxy *>
                        AuthType GSSAPI
                        AuthName company
                        GssapiAllowedMech ntlmssp
                        GssapiConnectionBound on
                        Header always edit Proxy-Authenticate ^Negotiate$ Withheld
                        Require valid-user
                    </Proxy>
                </VirtualHost>
                <LocationMatch ^/(negotiate|ntlm)>
                    Dav on
                    AuthType GSSAPI
                    AuthName company
                    GssapiCredStore keytab:@/services.keytab
                    GssapiAllowedMech krb5
                    Require valid-user
                </LocationMatch>
                <Location /negotiate/away>
                    RedirectMatch away http://other.corp.test:{plain}/negotiate/file?code=hush
                </Location>
                <Location /ntlm>
                    GssapiAllowedMech ntlmssp
                    GssapiConnectionBound on
                </Location>
                <Location /open>
                    Dav on
                </Location>
                <Location /digest>
                    AuthType Digest
                    AuthName company
                    AuthUserFile @/digests
                    Require valid-user
                </Location>
                "#
            ),
        );
        self.script(&format!(
            "echo ann:company:$(printf ann:company:{PASSWORD} | md5sum | cut -c-32) >digests"
        ));
        let mut command = self.command("apache2");
        command
            .arg("-X")
            .arg("-f")
            .arg(self.path("apache.conf"))
            .env("NTLM_USER_FILE", self.path("ntlm-accounts"));
        self.serve(command, secure);
        Apache { plain, secure, impatient, closing, ntlm_proxy }
    }

    /// `login` is what follows `auth_param` on each line. Returns its plain port, and the one with TLS.
    pub fn start_squid(&mut self, login: &[&str]) -> (u16, u16) {
        let (plain, secure) = (free_port(), free_port());
        let login: String = login.iter().map(|line| format!("auth_param {line}\n")).collect();
        self.write("hosts", &format!("127.0.0.1 {}\n", HOSTS.join(" ")));
        self.write(
            "squid.conf",
            &format!(
                "http_port 127.0.0.1:{plain}\nhttps_port 127.0.0.1:{secure} tls-cert=@/server.pem tls-key=@/server.key\n\
                 visible_hostname proxy.corp.test\nhosts_file @/hosts\ndns_nameservers 127.0.0.1\npid_filename none\n\
                 access_log none\ndigest_generation off\ncache_log @/squid.log\ncache deny all\ncache_mem 0\npinger_enable off\n\
                 max_filedescriptors 256\n{login}acl known proxy_auth REQUIRED\nhttp_access allow known\n"
            ),
        );
        let mut command = self.command("squid");
        command.args(["-N", "-n", &self.name(), "-f"]).arg(self.path("squid.conf"));
        self.serve(command, secure);
        (plain, secure)
    }

    /// Each of `servers` is a block's own directives. Returns their ports.
    pub fn start_nginx<const N: usize>(&mut self, servers: [&str; N]) -> [u16; N] {
        let ports = servers.map(|_| free_port());
        let block = |(own, port)| format!("server {{ listen 127.0.0.1:{port} ssl http2; {own} }}\n");
        let blocks: String = servers.iter().zip(ports).map(block).collect();
        let folders =
            ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|it| format!("{it}_temp_path @/{it};"));
        self.write(
            "nginx.conf",
            &format!(
                "daemon off; master_process off; pid @/nginx.pid; events {{}}\n\
                 http {{ access_log off; log_format shown '$host $ssl_client_s_dn'; root @/; {} ssl_protocols TLSv1.2 TLSv1.3;\n\
                 ssl_certificate @/server.pem; ssl_certificate_key @/server.key;\n{blocks} }}",
                folders.concat()
            ),
        );
        let mut command = self.command("nginx");
        command.args(["-e", "stderr", "-c"]).arg(self.path("nginx.conf"));
        self.serve(command, ports[N - 1]);
        ports
    }

    /// A server that refuses in the handshake itself, as Java's and Go's do.
    pub fn start_openssl(&mut self, arguments: &str) -> u16 {
        let (port, mut command) = (free_port(), self.command("openssl"));
        command.args(["s_server", "-WWW", "-cert", "server.pem", "-key", "server.key", "-accept"]);
        command.arg(format!("127.0.0.1:{port}")).args(arguments.split(' '));
        self.serve(command, port);
        port
    }

    pub fn burstscope(&self, arguments: &str) -> Command {
        let mut command = self.command(self.path("burstscope").to_str().unwrap());
        command.args(["--lang", "en"]).args(arguments.split_whitespace());
        command
    }

    pub fn fetching(&self, arguments: &str) -> Command {
        self.testing("fetch", arguments)
    }

    pub fn testing(&self, subcommand: &str, arguments: &str) -> Command {
        let mut command = self.burstscope(&format!("{subcommand} --json --log test.log {arguments}"));
        command.args(HOSTS.map(|host| format!("--resolve={host}:0:127.0.0.1")));
        command.args((!arguments.contains("--ca-file")).then_some("--ca-file=ca.pem"));
        command
    }

    /// Keeps the report as `report.json`.
    pub fn side_of(&self, command: &mut Command) -> Side {
        let output = command.output().unwrap();
        std::fs::write(self.path("report.json"), &output.stdout).unwrap();
        let report = serde_json::from_slice::<Report>(&output.stdout);
        let side =
            report.unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr))).sides.remove(0);
        assert_eq!(output.status.code(), Some(side.error.is_some().into()));
        side
    }

    pub fn fetch(&self, arguments: &str) -> Side {
        self.side_of(&mut self.fetching(arguments))
    }

    /// The last report in every form that is text, and the log.
    pub fn exports(&self) -> String {
        self.script(
            "for form in html txt csv har; do ./burstscope export report.json --to export.$form; done",
        );
        ["test.log", "report.json", "export.html", "export.txt", "export.csv", "export.har"]
            .map(|name| self.read(name))
            .concat()
    }

    fn name(&self) -> String {
        self.folder.path().file_name().unwrap().to_str().unwrap().into()
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        for server in &mut self.servers {
            let _ = (server.kill(), server.wait());
        }
        // Squid names its shared memory for the service, and takes seconds over an orderly end.
        let shared = std::fs::read_dir("/dev/shm").into_iter().flatten().flatten();
        for file in shared.filter(|file| file.file_name().to_string_lossy().starts_with(&self.name())) {
            let _ = std::fs::remove_file(file.path());
        }
        if std::thread::panicking() {
            eprintln!(
                "{}",
                ["servers.log", "apache.log", "requests.log", "squid.log"].map(|it| self.read(it)).concat()
            );
        }
    }
}
