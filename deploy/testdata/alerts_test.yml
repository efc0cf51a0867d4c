# For promtool test rules. Each case names every alert that fires after 20 minutes.
rule_files: [../alerts.yml]
tests:
  - name: healthy, with a stranger knocking and an idle installation's old reading
    interval: 1m
    input_series:
      - {series: planward_build_info, values: 1+0x20}
      - {series: planward_database_up, values: 1+0x20}
      - {series: planward_queue_oldest_seconds, values: 30+0x20}
      - {series: 'planward_reviews_total{result="failed"}', values: 3+0x20}
      - {series: 'planward_webhook_deliveries_total{result="bad_signature"}', values: 0+9x20}
      - {series: 'planward_webhook_deliveries_total{result="stored"}', values: 0+1x20}
      - {series: 'planward_github_requests_total{status="200"}', values: 0+50x20}
      - {series: 'planward_github_requests_total{status="502"}', values: 0+1x20}
      - {series: 'planward_github_rate_limit_remaining{installation="7"}', values: 40+0x20}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 20m, exp_samples: []}

  - name: stopped
    interval: 1m
    input_series:
      - {series: planward_build_info, values: 1+0x5 stale}
    promql_expr_test:
      - expr: &firing count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="PlanwardDown"}', value: 1}

  - name: running, with every other fault
    interval: 1m
    input_series:
      - {series: planward_build_info, values: 1+0x20}
      - {series: planward_database_up, values: 0+0x20}
      - {series: planward_queue_oldest_seconds, values: 0+60x20}
      - {series: 'planward_reviews_total{result="failed"}', values: 0+0x15 1+0x4}
      - {series: 'planward_webhook_deliveries_total{result="bad_signature"}', values: 0+9x20}
      - {series: 'planward_github_requests_total{status="200"}', values: 0+5x20}
      - {series: 'planward_github_requests_total{status="401"}', values: 0+5x20}
      - {series: 'planward_github_rate_limit_remaining{installation="7"}', values: 450-10x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="PlanwardDatabaseDown"}', value: 1}
          - {labels: '{alertname="PlanwardQueueStalled"}', value: 1}
          - {labels: '{alertname="PlanwardReviewsFailing"}', value: 1}
          - {labels: '{alertname="PlanwardBadSignatures"}', value: 1}
          - {labels: '{alertname="PlanwardGitHubErrors"}', value: 1}
          - {labels: '{alertname="PlanwardRateLimitLow"}', value: 1}
