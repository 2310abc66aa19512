use loshu_rules::{AnyGame, CellOrder, csv_rows};

fn rows(text: &str) -> Vec<String> {
    let game = AnyGame::load("tictactoe").unwrap();
    let rows = csv_rows(&game, text, CellOrder::Rows).unwrap();
    rows.map(|row| {
        row.board.map_or("error".to_owned(), |board| board.written(game.layout()))
            + &row.label.unwrap_or_default()
    })
    .collect()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = "x,b,o,b,x,b,o,b,b,yes\nb,b,b,b,x,b,b,b,b,no\n";
    let header = "tl,tm,tr,ml,mm,mr,bl,bm,br,class\n";
    for text in [
        clean.to_owned(),
        clean.replace(',', ";"),
        clean.replace(',', "\t"),
        clean.replace(',', ", "),
        clean.replace('b', ""),
        clean.replace("x,", "X,").replace("o,", "\"O\","),
        clean.replace("x,", "1,").replace("o,", "-1,").replace("b,", "0,"),
        clean.replace('\n', ",,\n,,,,,,,,,,,\n\n"),
        format!("{header}{clean}"),
        format!("My games,,,,,,,,,\n\n{header}{clean}"),
        format!(",{header}0,x,b,o,b,x,b,o,b,b,yes\n1,b,b,b,b,x,b,b,b,b,no"),
        "Class,tl,tm,tr,ml,mm,mr,bl,bm,br\nyes,x,b,o,b,x,b,o,b,b\nno,b,b,b,b,x,b,b,b,b".to_owned(),
        "A1,A2,A3,note,B1,B2,B3,C1,C2,C3\no,,x,yes,,x,,,,o\n,,,no,,x,,,,".to_owned(),
        "class,br,bm,bl,mr,mm,ml,tr,tm,tl\nyes,b,b,o,b,x,b,o,b,x\nno,b,b,b,b,x,b,b,b,b".to_owned(),
        "Center,top-left-square,TopMiddle,upper right,middle_left,mr,bl,bottom centre,br,class\nx,x,,o,,,o,,,yes\nx,,,,,,,,,no".to_owned(),
        format!("V1,V2,V3,V4,V5,V6,V7,V8,V9,V10\n{clean}"),
        "board,class\nX.O/.X./O..,yes\n....x....,no".to_owned(),
    ] {
        assert_eq!(rows(&text), ["X.O/.X./O..yes", ".../.X./...no"], "{text}");
    }
}

#[test]
fn a_faulty_row_keeps_its_place() {
    assert_eq!(rows("x,b,b\nx,b,b,b,q,b,b,b,b\nx,b,b,b,b,b,b,b,b"), ["error", "error", "X../.../..."]);
}

#[test]
fn columns_numbered_out_of_order_are_refused() {
    let game = AnyGame::load("tictactoe").unwrap();
    for header in ["v2,v1,v3,v4,v5,v6,v7,v8,v9", "class,p7,p8,p9,p4,p5,p6,p1,p2,p3"] {
        let error = csv_rows(&game, &format!("{header}\nx,b,b,b,b,b,b,b,b"), CellOrder::Rows).err().unwrap();
        assert!(error.message().contains("out of order"), "{error}");
    }
}
