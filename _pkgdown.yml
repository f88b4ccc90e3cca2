# Build with .ci/site.R. The folder docs/ holds sources, not the site.
destination: _site
template:
  bootstrap: 5
home:
  sidebar: false
news:
  cran_dates: false

articles:
  - title: Guides
    navbar: ~
    contents: [partialrules, rule-out, deployment, guarantees]
  - title: The papers' experiments
    navbar: The papers' experiments
    contents: [coverage, uncertainty]

reference:
  - title: Start here
    contents:
      - partialrules-package
      - partial_rules
      - summary.partial_rules
      - predict.partial_rules
      - principal_reasons
      - recourse
  - title: Bring a model and a policy
    contents:
      - black_box
      - score_column
      - score_bands
      - fit_black_box
      - as_black_box
      - predict.black_box
  - title: Review a fit
    contents:
      - model_report
      - tidy.partial_rules
      - tradeoff
      - coverage_by_group
      - rule_stability
      - plot.partial_rules
      - autoplot.partial_rules
      - knit_print.partial_rules
  - title: Watch and renew it
    contents:
      - monitor_rules
      - tidy.rule_monitor
      - plot.rule_monitor
      - compare_fits
      - plot.fit_comparison
  - title: Deploy
    contents:
      - as_sql
      - database_table
      - write_pmml
      - write_rules
      - as_rule_set_pipelines
  - title: Resample and tune
    contents:
      - caret_partial_rules
      - parsnip_partial_rules
      - max_loss
  - title: Make rules in other ways
    contents:
      - rule_set
      - as_rule_set
      - as_rule_set_models
      - learn_rules
      - mine_rules
      - anchor_rules
      - row_anchors
      - pick_anchors
      - match_rules
      - tidy.rule_set
      - rule_control
  - title: Measure the uncertainty of any rules
    contents:
      - venn_calibrate
      - venn_metrics
      - predict.venn_rules
      - tidy.venn_rules
      - plot.venn_rules
  - title: Follow Frost et al. (2024)
    contents:
      - tune_rules
      - plot.rule_tuning
      - partial_tree
      - list_guarantee
      - rows_needed
  - title: Columns and limits
    contents:
      - partialrules_columns
      - partialrules_limits
