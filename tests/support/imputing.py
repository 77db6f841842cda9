def codes(imputation):
    return {note.code: note.variables for note in imputation.notes}
