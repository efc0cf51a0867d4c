# Prometheus rules. deploy/README.md says what to do about each alert.
groups:
  - name: planward
    rules:
      - alert: PlanwardDown
        expr: absent(planward_build_info)
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: No planward replica answers, so no pull request can get its check.

      - alert: PlanwardDatabaseDown
        expr: min(planward_database_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: planward's database is full or unreachable, and webhooks get 503.

      - alert: PlanwardQueueStalled
        expr: max(planward_queue_oldest_seconds) > 900
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A pull request has waited over 15 minutes for planward.

      - alert: PlanwardReviewsFailing
        expr: sum(increase(planward_reviews_total{result="failed"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: planward could not make a review, and failed its check.

      - alert: PlanwardBadSignatures
        # Strangers send unsigned requests too. Only a wrong secret stops all the others.
        expr: |
          sum(rate(planward_webhook_deliveries_total{result="bad_signature"}[15m])) > 0
          unless sum(rate(planward_webhook_deliveries_total{result=~"stored|ignored"}[15m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Every webhook that planward gets has a wrong signature.

      - alert: PlanwardGitHubErrors
        expr: |
          sum(rate(planward_github_requests_total{status=~"0|401|5.."}[10m]))
            / sum(rate(planward_github_requests_total[10m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over a quarter of planward's calls to GitHub fail.

      - alert: PlanwardRateLimitLow
        # The gauge keeps its last value while an installation is idle, so ask that it moved.
        expr: |
          min by (installation) (
            planward_github_rate_limit_remaining < 500
            and changes(planward_github_rate_limit_remaining[15m]) > 0
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Installation {{ $labels.installation }} has under 500 calls to GitHub left this hour.
