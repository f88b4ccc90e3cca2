# From the prefixes of every list to the paper's tables and curves.
# Needs files.R.

# Calls `summarise` on the rows of each set and method, in their order.
by_list <- function(table, summarise) {
  key <- paste(table$dataset, table$method)
  bind_rows(lapply(unique(key), function(one) {
    rows <- table[key == one, ]
    data.frame(
      dataset = rows$dataset[[1]], method = rows$method[[1]], summarise(rows)
    )
  }))
}

table_columns <- c(
  "black_box_accuracy", "accuracy", "loss", "coverage", "rules", "conditions"
)

# Tables 3 and 4, from each split's row at its cut.
summarise_splits <- function(at_cut, columns = table_columns) {
  by_list(at_cut, function(rows) {
    figures <- rows[columns]
    spreads <- lapply(figures, stats::sd)
    names(spreads) <- paste0(names(spreads), "_sd")
    c(lapply(figures, mean), spreads)
  })
}

# Each split's row at one number of `rules`, or at the end of a shorter list.
at_length <- function(rows, rules) {
  last <- !duplicated(rows$split, fromLast = TRUE)
  rows[rows$rules == rules | (last & rows$rules < rules), -(1:2)]
}

# The paper gives a whole number of rules for each set, and no spread. This cut
# is alike: one length for all splits, from their mean loss on validation rows.
common_cut <- function(prefixes, max_loss = 0.005) {
  by_list(prefixes, function(rows) {
    lengths <- 0:max(rows$rules)
    losses <- vapply(lengths, \(n) mean(at_length(rows, n)$judged_loss), 0)
    at_length(rows, max(lengths[losses <= max_loss + 1e-12]))
  })
}

# Other cuts of the same lists, which tell a different list from a different
# cut. A regret list is left out, as it is chosen for its own cut.
other_cuts <- function(prefixes, published) {
  renamed <- function(rows, suffix) {
    if (!is.null(rows)) transform(rows, method = paste0(rows$method, suffix))
  }
  as_published <- by_list(prefixes[prefixes$method == "table2", ], \(rows) {
    at_length(rows, published$rules[published$dataset == rows$dataset[[1]]])
  })
  rbind(
    renamed(common_cut(prefixes[prefixes$method != "regret", ]), "_common_cut"),
    renamed(as_published, "_paper_length")
  )
}

# Figures 2 and 3: the rules' own accuracy at each coverage, over the `splits`
# whose list gets that far. Part of a rule has the accuracy of all of it.
summarise_curves <- function(prefixes, grid = c(1:19 / 20, 0.99)) {
  by_list(prefixes, function(rows) {
    accuracy <- vapply(split(rows, rows$split), function(one) {
      one <- one[one$coverage > 0, ]
      if (nrow(one) == 0) {
        return(NA * grid)
      }
      right <- c(0, one$coverage * (1 - one$mistakes))
      stats::approx(c(0, one$coverage), right, grid, ties = mean)$y / grid
    }, grid)
    data.frame(
      coverage = grid, accuracy = rowMeans(accuracy, na.rm = TRUE),
      accuracy_sd = apply(accuracy, 1, stats::sd, na.rm = TRUE),
      splits = rowSums(!is.na(accuracy))
    )
  })
}

# The paper's figures for the same set, beside each row of `summary`.
beside_published <- function(summary, published) {
  paper <- published[match(summary$dataset, published$dataset), ]
  summary$paper_black_box_accuracy <- paper$black_box_accuracy
  for (name in c("accuracy", "coverage", "coverage_sd", "rules")) {
    summary[[paste0("paper_", name)]] <- ifelse(
      startsWith(summary$method, "tree"),
      paper[[paste0("tree_", name)]], paper[[name]]
    )
  }
  summary
}

# The mean of each figure over the sets.
summarise_sets <- function(summary) {
  figures <- summary[!grepl("^dataset$|^method$|_sd$", names(summary))]
  method <- factor(summary$method, unique(summary$method))
  stats::aggregate(figures, list(method = method), mean)
}
