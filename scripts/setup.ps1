# Installs what is missing on Windows, then runs the npm script that is named.
param([Parameter(Mandatory)] [string] $Script)
$ErrorActionPreference = 'Stop'
Set-Location (Split-Path $PSScriptRoot)

function Install-Package($Id, $Extra = @()) {
    winget install --exact --id $Id --accept-package-agreements --accept-source-agreements @Extra
    $env:Path += ';' + [Environment]::GetEnvironmentVariable('Path', 'Machine') + ';' + [Environment]::GetEnvironmentVariable('Path', 'User')
}

$vswhere = "${env:ProgramFiles(x86)}\Microsoft Visual Studio\Installer\vswhere.exe"
if (-not ((Test-Path $vswhere) -and (& $vswhere -products * -requires Microsoft.VisualStudio.Component.VC.Tools.x86.x64 -property installationPath))) {
    Install-Package Microsoft.VisualStudio.2022.BuildTools @('--override', '--wait --passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended')
}
if (-not (Get-Command cargo -ErrorAction SilentlyContinue)) { Install-Package Rustlang.Rustup }
if (-not (Get-Command node -ErrorAction SilentlyContinue)) { Install-Package OpenJS.NodeJS.LTS }
$installed = 'node_modules\.package-lock.json'
if (-not (Test-Path $installed) -or (Get-Item -Force $installed).LastWriteTime -lt (Get-Item package-lock.json).LastWriteTime) {
    npm.cmd ci --no-audit --no-fund
    if ($LASTEXITCODE) { exit $LASTEXITCODE }
}

# The TLS library's assembly comes ready-made, so that NASM is not needed.
$env:AWS_LC_SYS_PREBUILT_NASM = '1'
npm.cmd run $Script
if ($Script -eq 'test') { Write-Warning 'LEFT OUT: the lab and the tests of the real window, which need Linux''s network namespaces.' }
exit $LASTEXITCODE
