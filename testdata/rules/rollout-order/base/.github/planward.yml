rollout_order: [dev, prod]
