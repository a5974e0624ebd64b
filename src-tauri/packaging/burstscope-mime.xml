<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-burstscope-report">
    <comment>Burstscope report</comment>
    <glob pattern="*.burstscope"/>
  </mime-type>
  <mime-type type="application/x-burstscope-request">
    <comment>Burstscope test request</comment>
    <glob pattern="*.burstscope-request"/>
  </mime-type>
</mime-info>
