name: infra
on:
  push:
    branches: [main]
jobs:
  plan:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_version: 1.15.5
      - run: |
          terraform init
      - run: |
          terraform plan -out=tfplan
      - uses: actions/upload-artifact@v4
        with:
          name: tfplan
          path: tfplan
  apply:
    runs-on: ubuntu-24.04
    needs: plan
    steps:
      - uses: actions/checkout@v4
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_version: 1.15.5
      - run: |
          terraform init
      - run: |
          terraform plan -out=fresh
          terraform apply fresh
