# Example alerts for `cuda-system metrics`. The thresholds are starting points.
groups:
  - name: cuda-system
    rules:
      - alert: GpuExporterDown
        expr: up == 0 and on (job, instance) max_over_time(cuda_exporter_build_info[1d])
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The GPU exporter on {{ $labels.instance }} does not answer"

      - alert: GpuDriverDown
        expr: cuda_driver_up == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "The driver on {{ $labels.instance }} does not start: run cuda-system doctor there"

      - alert: GpuLost
        expr: cuda_gpu_health{state="lost"} == 1
        labels: { severity: critical }
        annotations:
          summary: "GPU {{ $labels.gpu }} on {{ $labels.instance }} has dropped out or needs a reset"

      - alert: GpuNotAnswering
        expr: cuda_gpu_health{state=~"hung|unavailable"} == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "GPU {{ $labels.gpu }} on {{ $labels.instance }} is {{ $labels.state }}"

      # After a restart, the driver may not count a dead GPU at all.
      - alert: GpuMissing
        expr: cuda_gpus < max_over_time(cuda_gpus[1d])
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is down to {{ $value }} GPUs"

      # On the time, as increase() misses the first Xid of a kind. 13, 31, 43 and 45 are usually a program's fault.
      - alert: GpuXid
        expr: time() - cuda_gpu_last_xid_timestamp_seconds{xid!~"13|31|43|45"} < 900
        labels: { severity: warning }
        annotations:
          summary: "GPU {{ $labels.gpu }} on {{ $labels.instance }} reported Xid {{ $labels.xid }}"

      - alert: GpuUncorrectedMemoryErrors
        expr: cuda_gpu_ecc_errors_total{kind="uncorrected"} > 0
        labels: { severity: critical }
        annotations:
          summary: "GPU {{ $labels.gpu }} on {{ $labels.instance }} has uncorrected memory errors"

      - alert: GpuThrottled
        expr: cuda_gpu_clock_event_active{reason=~"hw_.*|sw_thermal_slowdown"} == 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "GPU {{ $labels.gpu }} on {{ $labels.instance }} is held back by {{ $labels.reason }}"

      - alert: GpuHeldButIdle
        expr: >-
          cuda_process_memory_bytes > 2^30
          and on (job, instance, gpu) max_over_time(cuda_gpu_utilization_ratio[10m]) == 0
        for: 1h
        labels: { severity: info }
        annotations:
          summary: "Process {{ $labels.pid }} holds idle GPU {{ $labels.gpu }} on {{ $labels.instance }}"
