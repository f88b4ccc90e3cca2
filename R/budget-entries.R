# A budget limits a mean over rows. All that is particular to one is its entry.
# * `argument`: its limit's name in a call, and `column` its use's in a table.
# * `check(limit, outcomes, argument)` gives the limit, and
#   `default(spec, labelled)` one that was not asked for.
# * `use(tally, decided, task)`: what a row of each entry uses up, when it is
#   given the decision `decided`. It is `signed` if a row can give some back,
#   and at most 1 in size unless it is `priced` by the task's costs.
# * `by_class`: is it a mean over each true outcome, with a limit for each?
# * `labelled`: does it depend on the outcomes? Does it `need_outcomes`, or can
#   the black box's decisions stand for them?
# * `flipped`: is it shown as one less the use?
# * `beyond`: the budget that gives what rules add to the black box's own use,
#   where that has one. Its limit then `sets_threshold`.
# * `overruling(rows, task)`: for the learner, what overruling the black box on
#   each row is expected to use up, and the first `multiplier` of that. The loss
#   needs none, as it is the regret itself.
# * `words(task)`: `what` it limits, a certificate's `claim`, a plot's `axis`.
new_budget <- function(argument, column, check, use, words,
                       default = \(...) NULL, priced = FALSE, signed = FALSE,
                       by_class = FALSE, labelled = TRUE, need_outcomes = FALSE,
                       flipped = FALSE, beyond = NULL, overruling = NULL,
                       multiplier = NULL) {
  c(as.list(environment()), sets_threshold = !is.null(beyond))
}

usual_max_loss <- 0.005

changed_claim <- "changes at most %s of the black box's decisions"

budgets <- list(
  loss = new_budget(
    "max_loss", "loss", signed = TRUE, priced = TRUE, need_outcomes = TRUE,
    check = \(limit, outcomes, arg) check_number(limit, 0, arg = arg),
    default = function(spec, labelled) if (labelled) usual_max_loss,
    use = function(tally, decided, task) {
      task$costs[cbind(tally$truth, decided)] -
        task$costs[cbind(tally$truth, tally$black_box)]
    },
    words = function(task) {
      list(
        what = task_words(task, "loss", "added cost"),
        claim = task_words(
          task, "loses at most %s of accuracy against the black box",
          "adds at most %s a row to the cost of the black box", changed_claim
        ),
        axis = task_words(
          task, c(accuracy = "Accuracy"), c(loss = "Cost added a row"),
          c(accuracy = "Agreement")
        )
      )
    }
  ),
  recall_loss = new_budget(
    "max_recall_loss", "recall_loss", signed = TRUE, by_class = TRUE,
    check = function(limit, outcomes, arg) {
      if (is_single_number(limit) && is.null(names(limit))) {
        limit <- stats::setNames(rep(limit, length(outcomes)), outcomes)
      }
      check_class_shares(limit, outcomes, length(outcomes), NULL, Inf, arg)
    },
    default = function(spec, labelled) {
      if (spec$maker == "regret" && is.null(spec$costs)) {
        4 * (spec$max_loss %||% if (labelled) usual_max_loss else Inf)
      }
    },
    use = function(tally, decided, task) {
      is_right(task, tally$truth, tally$black_box) -
        is_right(task, tally$truth, decided)
    },
    overruling = \(rows, task) recall_at_stake(rows, task), multiplier = 0.25,
    words = function(task) {
      lost <- task_words(task, "recall", unlabelled = "agreement")
      list(
        what = task_words(
          task, "recall lost", unlabelled = "share of each decision changed"
        ),
        claim = task_words(
          task, "loses at most %s of the black box's recall of",
          unlabelled = paste(changed_claim, "for")
        ),
        axis = c(recall_loss = paste("Most", lost, "lost by a class"))
      )
    }
  ),
  changed = new_budget(
    "max_changed", "changed", labelled = FALSE,
    check = \(limit, outcomes, arg) check_number(limit, 0, 1, arg = arg),
    default = function(spec, labelled) if (decides_by_number(spec)) 0.05,
    use = function(tally, decided, task) 0 + (decided != tally$black_box),
    overruling = function(rows, task) 1, multiplier = 1,
    words = function(task) {
      list(
        what = "share of decisions changed", claim = changed_claim,
        axis = c(changed = "Decisions changed")
      )
    }
  ),
  missed = new_budget(
    "min_recall", "recall", by_class = TRUE, need_outcomes = TRUE,
    flipped = TRUE, beyond = "recall_loss",
    check = function(limit, outcomes, arg) {
      most <- if (length(outcomes) == 2L) 2L else 1L
      check_class_shares(limit, outcomes, most, arg = arg)
    },
    use = \(tally, decided, task) 1 - is_right(task, tally$truth, decided),
    overruling = function(rows, task) {
      recall_at_stake(rows, task) / (1 - tuned$black_box_misses)
    },
    multiplier = 0.25,
    words = function(task) {
      list(
        what = "recall reached", claim = "finds at least %s of",
        axis = c(recall = if (is.null(task_bands(task))) {
          paste("Recall of", encodeString(task_event(task)))
        } else {
          "Least recall of a class"
        })
      )
    }
  )
)

# Each row's expected part in the recall that its decision earns, times rows.
recall_at_stake <- function(rows, task) {
  prob <- outcome_chances(rows)
  shares <- c(crossprod(prop.table(row_weights(rows)), prob))
  row_values(prob %*% (task$right / pmax(shares, 1e-12)), rows$class)
}
