# Installs what is missing on Windows. Then "run" starts the app with the other arguments, and "test" gives them to cargo.
# They are not declared as parameters, or PowerShell would take their dashes for its own.
$task, $words = $args[0], @($args | Select-Object -Skip 1)
$ErrorActionPreference = 'Stop'
Set-Location (Split-Path $PSScriptRoot)

function Stop-Setup($Message) {
    [Console]::Error.WriteLine($Message)
    exit 1
}

function Stop-OnFailure { if ($LASTEXITCODE) { exit $LASTEXITCODE } }

function Test-Command($Name) { [bool](Get-Command $Name -ErrorAction SilentlyContinue) }

# A console keeps the PATH that it was opened with.
function Update-Path {
    $env:Path += ';' + [Environment]::GetEnvironmentVariable('Path', 'Machine') + ';' + [Environment]::GetEnvironmentVariable('Path', 'User')
}

# Winget's status is no guide: it also fails for a package that is there already.
function Install-Missing($Name, $Id, [scriptblock] $IsThere, $Extra = @()) {
    if (& $IsThere) { return }
    if (-not (Test-Command winget)) { Stop-Setup "$Name is missing, and so is winget. Install it yourself, and run this again." }
    Write-Host "Installing $Name. Windows may ask for an administrator's consent."
    winget install --exact --id $Id --source winget --accept-package-agreements --accept-source-agreements @Extra
    $status = $LASTEXITCODE
    Update-Path
    if (-not (& $IsThere)) {
        Stop-Setup "$Name is still missing (winget's status: $status). Ask an administrator to install it. Burstscope's ready-made installer needs none."
    }
}

Update-Path
$vswhere = "${env:ProgramFiles(x86)}\Microsoft Visual Studio\Installer\vswhere.exe"
Install-Missing "Visual Studio's C++ workload" Microsoft.VisualStudio.2022.BuildTools {
    (Test-Path $vswhere) -and (& $vswhere -products '*' -requires Microsoft.VisualStudio.Component.VC.Tools.x86.x64 -property installationPath)
} @('--force', '--override', '--wait --passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended')
Install-Missing Rust Rustlang.Rustup { Test-Command cargo }
Install-Missing 'Node.js 20.19 or newer' OpenJS.NodeJS.LTS {
    (Test-Command node) -and [version](node --print process.versions.node) -ge [version]'20.19'
}
$installed = 'node_modules\.package-lock.json'
if (-not (Test-Path $installed) -or (Get-Item -Force $installed).LastWriteTime -lt (Get-Item package-lock.json).LastWriteTime) {
    npm.cmd ci --no-audit --no-fund
    Stop-OnFailure
}

# The TLS library's assembly comes ready-made, so that NASM is not needed.
$env:AWS_LC_SYS_PREBUILT_NASM = '1'
if ($task -eq 'run') {
    npx.cmd vite build --logLevel warn
    Stop-OnFailure
    # Not through npm, whose shell would act on an & in an address.
    node scripts/start.js @words
} else {
    Write-Warning 'LEFT OUT: the lab and the tests of the real window, which need Linux''s network namespaces.'
    npm.cmd run build
    Stop-OnFailure
    cargo test --workspace @words
    Stop-OnFailure
    npx.cmd vitest run
}
exit $LASTEXITCODE
